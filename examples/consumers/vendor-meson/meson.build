project('gain', 'c')

# Builds the copy in third_party/tierparity, once, when this project is set up.
vendored = meson.current_build_dir() / 'tierparity'
run_command('third_party/tierparity/bootstrap', 'vendor', vendored, '--without-criterion',
  check: true)
module = vendored / 'lib/pkgconfig/tierparity-core.pc'
tierparity = declare_dependency(
  compile_args: run_command('pkg-config', '--cflags', module, check: true).stdout().split(),
  link_args: run_command('pkg-config', '--libs', module, check: true).stdout().split())

suite = executable('suite', '../library/test.c', '../library/gain.c',
  c_args: '-ffp-contract=off', dependencies: tierparity)
test('parity', suite, args: '--tap', protocol: 'tap', timeout: 300)
