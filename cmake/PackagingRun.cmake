# Read by cpack, once for each kind of package.

if(NOT CPACK_INSTALL_CMAKE_PROJECTS)
  return() # A package of the source.
endif()

# Without these tools cpack would carry on, and leave something out.
function(leaper_need_tool tool package purpose)
  find_program(found ${tool} NO_CACHE NO_DEFAULT_PATH PATHS ENV PATH)
  if(NOT found)
    message(FATAL_ERROR "${tool} is needed for ${purpose}; on Debian: sudo apt install ${package}")
  endif()
endfunction()

leaper_need_tool(rsvg-convert librsvg2-bin "the XBoard art")

if(CPACK_GENERATOR STREQUAL "DEB")
  leaper_need_tool(dpkg-shlibdeps dpkg-dev "the package's dependencies")
  leaper_need_tool(file file "the package's dependencies")
  set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake")
else()
  # By components, as cpack would otherwise overwrite the manifest of the user's own installation.
  set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
  set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
  set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
endif()
