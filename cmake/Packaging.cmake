# The Debian package. Its files are a component apart, so that `cmake --install` writes nothing outside its prefix.
set(packaged COMPONENT debian EXCLUDE_FROM_ALL)
set(debian ${PROJECT_SOURCE_DIR}/deploy/debian)
set(sample_config ${PROJECT_BINARY_DIR}/generated/muster.yaml)

install(TARGETS muster DESTINATION usr/bin ${packaged})
install(CODE "execute_process(COMMAND [[$<TARGET_FILE:muster>]] serve --print-config
                              OUTPUT_FILE [[${sample_config}]] COMMAND_ERROR_IS_FATAL ANY)" ${packaged})
install(FILES ${sample_config} DESTINATION etc/muster ${packaged})
install(FILES ${debian}/muster.service DESTINATION lib/systemd/system ${packaged})
install(FILES LICENSE RENAME copyright DESTINATION usr/share/doc/muster ${packaged})
install(DIRECTORY docs/ DESTINATION usr/share/doc/muster ${packaged})
install(FILES deploy/monitoring/alerts.yaml deploy/monitoring/dashboard.json
        DESTINATION usr/share/muster/monitoring ${packaged})

set(MUSTER_PACKAGER "The Muster authors <root@localhost>" CACHE STRING "The package's Maintainer field")

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} ${PROJECT_NAME} debian /)
set(CPACK_PACKAGING_INSTALL_PREFIX /)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${MUSTER_PACKAGER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "dedicated server for lockstep multiplayer games")
set(CPACK_PACKAGE_DESCRIPTION "Hosts many matches in one process, with a lobby, replays and a web page from
which to play and watch. It comes with Frontline, a real-time strategy game.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "adduser, init-system-helpers")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${debian}/conffiles ${debian}/postinst ${debian}/prerm ${debian}/postrm)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
