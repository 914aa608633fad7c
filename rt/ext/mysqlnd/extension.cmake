use_libraries(${extension_target} mariadb ssl crypto z)
