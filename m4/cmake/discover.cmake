# Adds one CTest test for each test of a suite. ctest runs this, with the variables that
# tierparity_discover_tests has set: target, program, emulator and prefix.

# add_parity_test(NAME ARGUMENT...)
function(add_parity_test name)
  add_test("${prefix}${name}" ${emulator} "${program}" ${ARGN})
  set_given_properties("${prefix}${name}")
  if(ARGN)
    set_tests_properties("${prefix}${name}" PROPERTIES SKIP_REGULAR_EXPRESSION
      "tierparity: error: (nothing ran: this CPU lacks|TIERPARITY_TIERS matches no test)")
  endif()
endfunction()

set(listing "")
execute_process(COMMAND ${emulator} "${program}" --help OUTPUT_VARIABLE help ERROR_VARIABLE help
  RESULT_VARIABLE status TIMEOUT 60)
if(help MATCHES "linked with tierparity-core")
  execute_process(COMMAND ${emulator} "${program}" --list OUTPUT_VARIABLE listing ERROR_QUIET)
elseif(help MATCHES "with Criterion")
  execute_process(COMMAND ${emulator} "${program}" --list --ascii OUTPUT_VARIABLE listing
    ERROR_QUIET)
endif()

# The core lists suite/name/tier. Criterion lists name/tier, or a plain test's name, under its suite.
string(REPLACE "\n" ";" lines "${listing}")
set(names "")
foreach(line ${lines})
  if(line MATCHES "^([^ /]+): [0-9]+ test")
    set(suite "${CMAKE_MATCH_1}")
  else()
    string(REGEX REPLACE "^[|`]-+ " "${suite}/" line "${line}")
    if(line MATCHES "^([^ /]+/[^ /]+)(/[^ ]+)?$")
      set(name "${CMAKE_MATCH_1}")
      set(filter_${name} "${name}")
      if(CMAKE_MATCH_2)
        set(filter_${name} "${name}/*")
      endif()
      list(APPEND names "${name}")
    endif()
  endif()
endforeach()

if(names)
  list(REMOVE_DUPLICATES names)
  foreach(name ${names})
    add_parity_test("${name}" --filter "${filter_${name}}")
  endforeach()
else()
  # It has another framework's main; or it is not built or lists nothing, and then this fails.
  add_parity_test("${target}")
endif()
