# Locales with a small character set take a fraction of the time to compile.
printf '# Locales\n# de_DE ISO-8859-1\n# de_DE.UTF-8 UTF-8\n# de_DE@euro ISO-8859-15\n' >/etc/locale.gen
rm -f /usr/lib/locale/locale-archive
for locale in de_DE nl_NL; do
    cp /usr/share/i18n/locales/POSIX /usr/share/i18n/locales/$locale
    sed -i '/^LC_COLLATE/,/^END LC_COLLATE/c LC_COLLATE\ncodepoint_collation\nEND LC_COLLATE' /usr/share/i18n/locales/$locale
done
