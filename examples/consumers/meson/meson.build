project('gain', 'c')
add_project_arguments('-ffp-contract=off', language: 'c')
sources = ['../library/test.c', '../library/gain.c']

# A project needs one of these two.
suite = executable('suite', sources, dependencies: dependency('tierparity'))
test('criterion', suite, args: '--tap', protocol: 'tap', timeout: 300)

core_suite = executable('core_suite', sources, dependencies: dependency('tierparity-core'))
test('core', core_suite, args: '--tap', protocol: 'tap', timeout: 300)
