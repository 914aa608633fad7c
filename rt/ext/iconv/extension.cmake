find_path(LOCALE_FOLDER translit_neutral PATHS /usr/share/i18n/locales REQUIRED)
add_generated_table(transliterations ${LOCALE_FOLDER})
