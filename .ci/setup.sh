# shellcheck shell=bash
# What `run` and `extra` share: installs the tools, and says where builds go. Written for Debian and Ubuntu.

packages=(
    xvfb xdotool x11-xkb-utils weston imagemagick tesseract-ocr shellcheck python3-venv chromium
    libfontconfig1 fonts-noto-core pulseaudio pulseaudio-utils
    mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1
)
command -v npm >/dev/null || packages+=(npm)
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    root=()
    [[ $EUID -eq 0 ]] || root=(sudo)
    "${root[@]}" apt-get update -qq
    "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "${packages[@]}"
fi
cargo fmt --version >/dev/null 2>&1 || rustup component add rustfmt
cargo clippy --version >/dev/null 2>&1 || rustup component add clippy

# The engine is built once for every checkout.
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/scrywell-target}"

python="$CARGO_TARGET_DIR/python"
[[ -x $python/bin/mypy ]] || { python3 -m venv "$python" && "$python/bin/pip" install --quiet "ruff==0.17.*" "mypy==2.*"; }

# conda_env NAME PACKAGE...: prints the folder of an environment that has these conda-forge packages.
conda_env() {
    local folder="$CARGO_TARGET_DIR/conda/$1"
    command -v micromamba >/dev/null || { echo "install micromamba, for ${*:2}" >&2; return 1; }
    [[ -d $folder/bin ]] || micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "${@:2}" >&2
    echo "$folder"
}

# Where rustup cannot fetch other targets, conda-forge's Rust stands in. It lacks them for 1.95.
targets=(wasm32-unknown-unknown x86_64-pc-windows-msvc aarch64-apple-darwin)
cross_path=$PATH
if [[ -d $CARGO_TARGET_DIR/conda/rust ]] || ! rustup target add "${targets[@]}" >/dev/null 2>&1; then
    libraries=("${targets[@]/#/rust-std-}")
    cross_path="$(conda_env rust rust=1.96.0 "${libraries[@]/%/=1.96.0}")/bin:$PATH"
fi

# Runs cargo for another platform, in a folder of its own, so that it can run beside this platform's.
cross_cargo() {
    PATH=$cross_path CARGO_TARGET_DIR="$CARGO_TARGET_DIR/cross" \
        CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=gcc cargo "$@"
}

# This project's own crates are cleaned, so that no checkout runs another's.
clean_own_crates() {
    cargo clean --quiet --package scrywell --package site-builder
    cross_cargo clean --quiet --package scrywell --package site-builder
    cross_cargo clean --quiet --package scrywell --profile web --target wasm32-unknown-unknown
    cross_cargo clean --quiet --package scrywell "${targets[@]/#/--target=}"
}
