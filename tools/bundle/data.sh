# shellcheck shell=bash disable=SC2154
# What GTK, Pango and the doctor read at run time.

add_fonts() {
    local fonts=(/usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold,Mono}.ttf)
    install -D -m 644 -t "$stage/share/fonts" "${fonts[@]}" "$root/tools/bundle/fonts.conf"
    credit "${fonts[@]}"
}

# The symbolic icons that clgauge or GTK names.
icon_files() {
    local gtk
    gtk=$(pkg-config --variable=libdir gtk+-3.0)/libgtk-3.so.0
    grep -rahoE '[a-z][a-z0-9-]+-symbolic' "$root/src" "$root/ui" "$gtk" | sed 's|.*|/&.svg|' | sort -u >"$scratch/icons"
    find /usr/share/icons/Adwaita "$root/data/icons" -name '*-symbolic.svg' |
        grep -F -f "$scratch/icons" -e "$root/data/icons/"
}

# The SVG loader and its libraries would triple the bundle, so icons go in as PNG.
add_icons() {
    local size icons theme=$stage/share/icons/hicolor sizes=(16 32 128)
    mapfile -t icons < <(icon_files)
    printf '[Icon Theme]\nName=Hicolor\nDirectories=%s\n' "$(printf '%s,' "${sizes[@]}")" >"$theme/index.theme"
    for size in "${sizes[@]}"; do
        mkdir "$theme/$size"
        printf '[%s]\nSize=%s\n' "$size" "$size" >>"$theme/index.theme"
        rsvg-convert -w "$size" -o "$theme/$size/org.clgauge.Clgauge.png" "$root/data/icons/org.clgauge.Clgauge.svg"
        printf '%s\0' "${icons[@]}" |
            xargs -0 -P "$(nproc)" -I {} gtk-encode-symbolic-svg -o "$theme/$size" {} "${size}x$size"
    done
    credit /usr/share/icons/Adwaita/index.theme
    # GTK's built-in theme tries each check mark as SVG, warns, and then takes its PNG. Blank the first try.
    perl -0777 -pi -e 's{-gtk-recolor\(url\("assets/[a-z-]+\.svg"\)\),}{" " x length $&}ge' "$stage/lib/libgtk-3.so.0"
}

# gdk-pixbuf recognises even a PNG through the MIME database.
add_mime_types() {
    cp -r "$stage/share/mime" "$scratch"
    cp /usr/share/mime/packages/freedesktop.org.xml "$scratch/mime/packages"
    XDG_DATA_DIRS=$scratch update-mime-database "$scratch/mime"
    cp "$scratch/mime/mime.cache" "$stage/share/mime"
    credit /usr/share/mime/packages/freedesktop.org.xml
}

add_data() {
    local schemas=$stage/share/glib-2.0/schemas
    cp /usr/share/glib-2.0/schemas/org.gtk.Settings.* "$schemas"
    glib-compile-schemas "$schemas"
    install -D -m 644 -t "$stage/share/misc" /usr/share/misc/pci.ids
    credit /usr/share/misc/pci.ids
    add_fonts
    add_icons
    add_mime_types
}
