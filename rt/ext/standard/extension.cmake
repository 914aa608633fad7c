find_path(CHARMAP_FOLDER ISO-8859-1.gz PATHS /usr/share/i18n/charmaps REQUIRED)
find_path(W3C_DTD_FOLDER REC-xml-entity-names-20100401 PATHS /usr/share/xml/w3c-sgml-lib/schema/dtd REQUIRED)

add_generated_table(charmaps ${CHARMAP_FOLDER} ${extension_folder}/charmap.def)
add_generated_table(html_entities ${W3C_DTD_FOLDER} ${PROJECT_SOURCE_DIR}/tools/html5_preferred_names.txt)

use_libraries(${extension_target} nettle z crypt argon2)
