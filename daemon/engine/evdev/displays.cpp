#include "daemon/engine/evdev/displays.hpp"

#include "protocol/base/handle.hpp"

#include <fcntl.h>
#include <glob.h>
#include <linux/input.h>

#include <algorithm>
#include <array>
#include <numeric>

namespace gestured {
namespace {

constexpr std::size_t edid_block_bytes = 128;

/// The start of a sysfs file; empty if there is none.
std::vector<std::uint8_t> read_attribute(const std::string& path) {
    std::vector<std::uint8_t> bytes(edid_block_bytes);
    const Fd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const ssize_t count = file ? read(file.get(), bytes.data(), bytes.size()) : 0;
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
    return bytes;
}

/// Projectors and televisions put their proportions where the size belongs.
bool is_real_size(Millimetres size) {
    const auto is_multiple_of = [&](Millimetres ratio) {
        return size == ratio * 10 || size == ratio * 100;
    };
    return size.x >= 20 && size.y >= 20 && !is_multiple_of({16, 9}) && !is_multiple_of({16, 10});
}

template <typename Predicate>
std::optional<Millimetres> size_of_the_only(std::span<const Display> displays, Predicate fits) {
    if (std::ranges::count_if(displays, fits) != 1)
        return std::nullopt;
    return std::ranges::find_if(displays, fits)->size;
}

} // namespace

bool is_built_in(std::string_view connector) {
    return std::ranges::any_of(std::array{"eDP", "LVDS", "DSI", "DPI", "SPI"},
                               [&](const char* kind) { return connector.starts_with(kind); });
}

std::optional<Millimetres> size_from_edid(std::span<const std::uint8_t> edid) {
    constexpr std::array<std::uint8_t, 8> header{0, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0};
    if (edid.size() < edid_block_bytes || !std::ranges::equal(edid.first(header.size()), header) ||
        std::accumulate(edid.begin(), edid.begin() + edid_block_bytes, 0) % 256 != 0)
        return std::nullopt;

    const Millimetres coarse{edid[21] * 10.0, edid[22] * 10.0};
    // The preferred mode gives millimetres, though some makers put centimetres or pixels there.
    const std::span mode = edid.subspan(54, 18);
    const Millimetres fine{mode[12] + (mode[14] >> 4) * 256.0, mode[13] + (mode[14] & 15) * 256.0};
    const bool has_mode = mode[0] != 0 || mode[1] != 0;
    const Millimetres size = has_mode && length(fine - coarse) < 20 ? fine : coarse;
    return is_real_size(size) ? std::optional(size) : std::nullopt;
}

std::vector<Display> connected_displays(const std::string& drm_folder) {
    glob_t found{};
    const Handle<glob_t, globfree> owner(&found);
    glob((drm_folder + "/card*-*").c_str(), 0, nullptr, &found);

    std::vector<Display> displays;
    for (const std::string folder : std::span(found.gl_pathv, found.gl_pathc)) {
        const std::string connector = folder.substr(folder.find('-', drm_folder.size()) + 1);
        // A writeback connector leads to memory, and is always "connected".
        if (!connector.starts_with("Writeback-") &&
            std::ranges::equal(read_attribute(folder + "/status"), std::string_view("connected\n")))
            displays.push_back(
                {connector, size_from_edid(read_attribute(folder + "/edid")), folder});
    }
    return displays;
}

std::optional<Millimetres> display_size_for(const PanelLocation& panel,
                                            std::span<const Display> displays) {
    if (!panel.output.empty())
        return size_of_the_only(displays,
                                [&](const Display& one) { return one.connector == panel.output; });
    const bool built_in = panel.bus == BUS_I2C || panel.bus == BUS_SPI || panel.bus == BUS_HOST;
    const auto is_inside = [](const Display& one) { return is_built_in(one.connector); };
    if (built_in && std::ranges::any_of(displays, is_inside))
        return size_of_the_only(displays, is_inside);
    return panel.is_only_panel && displays.size() == 1 ? displays[0].size : std::nullopt;
}

} // namespace gestured
