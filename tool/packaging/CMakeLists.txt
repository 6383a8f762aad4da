# What is installed beside the binary, and the .deb that `cpack` makes of it all.
configure_file(cufix.1.in cufix.1 @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cufix.1 DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME cufix)
install(FILES completion.zsh DESTINATION share/zsh/site-functions RENAME _cufix)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cufix project <cufix@example.invalid>")
set(CPACK_PACKAGE_DESCRIPTION
    "cufix reports CUDA calls and kernel launches whose errors nobody reads, and
wraps them in macros that say where and why they failed. It needs no CUDA
toolkit, GPU or build folder.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS git)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # adds the libraries that this build links
get_target_property(libraries cufix_libraries INTERFACE_LINK_LIBRARIES)
if(libraries MATCHES "/libclang-([0-9]+)") # clang's own headers, for -p and -- FLAGS
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libclang-common-${CMAKE_MATCH_1}-dev)
endif()
include(CPack)
