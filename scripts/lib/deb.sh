# shellcheck shell=bash
# The .deb. Tauri lays it out and dpkg-deb packs it again, since Tauri has no Suggests and does not look at what the
# programs link to.

DEB_MAX_MB=40
DEB_RECOMMENDS="fonts-noto-cjk | fonts-wqy-microhei, gnome-keyring | kwalletmanager | keepassxc, bubblewrap, xdg-utils"
DEB_SUGGESTS="tesseract-ocr, tesseract-ocr-chi-sim, chromium, podman | docker.io"

need_deb_tools() {
  has_apt || fail "A .deb can be made only on Debian, Ubuntu and their like." "scripts/package appimage archive"
  apt_install dpkg-dev binutils xz-utils
}

deb_copyright() {
  cat <<END
Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/
Upstream-Name: Footnote

Files: *
Copyright: 2026 The Footnote project
License: Expat or Apache-2.0

License: Apache-2.0
 The text is in /usr/share/common-licenses/Apache-2.0.

License: Expat
END
  sed -n '/^Permission/,$p' "$ROOT/LICENSE-MIT" | sed 's/^$/./; s/^/ /'
}

# deb_libraries PROGRAM...: the packages that these link to, each with the oldest version that has their symbols.
deb_libraries() {
  # dpkg-shlibdeps runs only in what looks like a source package.
  mkdir -p "$STAGE/debian"
  : >"$STAGE/debian/control"
  (cd "$STAGE" && dpkg-shlibdeps --warnings=0 -O "$@") | sed -n 's/^shlibs:Depends=//p'
}

# compress_deb FILE: the two programs share most of their code, some 80 MB apart, which is further than dpkg-deb's own
# xz looks back.
compress_deb() {
  local filters=(--lzma2=dict=128MiB)
  [[ $TRIPLE != x86_64-* ]] || filters=(--x86 "${filters[@]}")
  (
    cd "$STAGE" || exit
    ar x "$1"
    rm "$1"
    xz --threads=1 "${filters[@]}" data.tar
    ar rcD "$1" debian-binary control.tar data.tar.xz
  )
}

make_deb() {
  local tree=$STAGE/deb libraries deb
  deb_copyright >"$STAGE/copyright"
  bundle deb command
  show_size "$RELEASE/footnote-desktop"
  rm -rf "$tree"
  dpkg-deb --raw-extract "$RELEASE"/bundle/deb/*.deb "$tree"
  rm -rf "$RELEASE/bundle/deb"

  # Tauri adds a GStreamer plugin for audio and video, and the window plays neither.
  rm -rf "$tree/usr/lib/Footnote/gstreamer-1.0"
  find "$tree/usr" -type d -empty -delete
  # Wayland finds a window's icon through the entry that is named after its program.
  mv "$tree/usr/share/applications/Footnote.desktop" "$tree/usr/share/applications/footnote-desktop.desktop"
  chmod -R u=rwX,go=rX "$tree"
  (cd "$tree" && find usr -type f -exec md5sum {} + | LC_ALL=C sort -k 2 >DEBIAN/md5sums)
  libraries=$(deb_libraries "$tree"/usr/bin/*)
  # To dpkg, 1.0.0-rc.1 is later than 1.0.0, and 1.0.0~rc.1 earlier.
  sed -i -e '/^Version:/s/-/~/' -e "s/^Installed-Size:.*/Installed-Size: $(du -sk --apparent-size "$tree/usr" | cut -f 1)/" \
    -e "s/^Depends:.*/Depends: $libraries, ca-certificates\nRecommends: $DEB_RECOMMENDS\nSuggests: $DEB_SUGGESTS/" \
    "$tree/DEBIAN/control"

  say "Compressing the .deb."
  deb=$STAGE/footnote_${VERSION}_$(dpkg --print-architecture).deb
  dpkg-deb --root-owner-group -Znone --build "$tree" "$deb" >/dev/null
  compress_deb "$deb"
  deliver "$deb"
  (($(size_of "$DIST/${deb##*/}") <= DEB_MAX_MB * 1000000)) ||
    fail "The .deb is larger than $DEB_MAX_MB MB." "find what has grown, or see [profile.release] in Cargo.toml"
}
