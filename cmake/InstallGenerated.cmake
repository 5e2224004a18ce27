# Installs the files that the program itself writes. This runs while installing, not while building,
# so that a build needs no rsvg-convert, and the target `leaper` is all that an install needs.

function(leaper_install_generated)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "SCRATCH;MANUAL_FOLDER;ART_FOLDER" "PROGRAM")
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  cmake_path(ABSOLUTE_PATH arg_MANUAL_FOLDER BASE_DIRECTORY "${prefix}")
  cmake_path(ABSOLUTE_PATH arg_ART_FOLDER BASE_DIRECTORY "${prefix}")
  string(RANDOM name)
  set(scratch "${arg_SCRATCH}/installing-${name}")
  file(MAKE_DIRECTORY "${scratch}")

  execute_process(COMMAND ${arg_PROGRAM} --manual OUTPUT_FILE "${scratch}/leaper.1" COMMAND_ERROR_IS_FATAL ANY)
  file(INSTALL DESTINATION "${arg_MANUAL_FOLDER}" TYPE FILE FILES "${scratch}/leaper.1")

  find_program(rsvg_convert rsvg-convert NO_CACHE)
  if(rsvg_convert)
    execute_process(COMMAND ${arg_PROGRAM} xboard --art-only --art "${scratch}/art" COMMAND_ERROR_IS_FATAL ANY)
    file(INSTALL DESTINATION "${arg_ART_FOLDER}" TYPE DIRECTORY FILES "${scratch}/art/")
  else()
    message(STATUS "Leaving out the XBoard art, which needs rsvg-convert; `leaper xboard` makes its own")
  endif()

  file(REMOVE_RECURSE "${scratch}")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()
