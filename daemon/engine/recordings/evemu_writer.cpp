#include "daemon/engine/recordings/formats.hpp"

#include "protocol/base/text.hpp"

#include <fmt/compile.h>

namespace gestured {
namespace {

template <std::size_t N>
void append_bitmap(std::string& out, std::string_view prefix, const std::bitset<N>& bits,
                   std::size_t count) {
    constexpr std::size_t bits_a_line = 64;
    for (std::size_t first = 0; first < count; first += bits_a_line) {
        out += prefix;
        for (std::size_t bit = first; bit < first + bits_a_line; bit += 8)
            out += fmt::format(" {:02x}", (bits >> bit & std::bitset<N>(0xFF)).to_ulong());
        out += '\n';
    }
}

} // namespace

void append_evemu(std::string& out, const Description& description) {
    constexpr std::array<std::pair<unsigned, std::size_t>, 8> code_counts{{
        {EV_SYN, EV_CNT},
        {EV_KEY, KEY_CNT},
        {EV_REL, REL_CNT},
        {EV_ABS, ABS_CNT},
        {EV_MSC, MSC_CNT},
        {EV_SW, SW_CNT},
        {EV_LED, LED_CNT},
        {EV_SND, SND_CNT},
    }};
    const DeviceIdentity& identity = description.identity;
    out += fmt::format("# EVEMU 1.3\nN: {}\nI: {:04x} {:04x} {:04x} {:04x}\n",
                       identity.name.empty() ? "Unnamed" : printable(identity.name),
                       description.bus, identity.vendor, identity.product, description.version);
    append_bitmap(out, "P:", description.properties, INPUT_PROP_CNT);
    for (const auto& [type, count] : code_counts)
        append_bitmap(out, fmt::format("B: {:02x}", type), description.codes[type], count);
    for (unsigned code = 0; code < ABS_CNT; ++code)
        if (const auto& axis = description.axes[code])
            out += fmt::format("A: {:02x} {} {} {} {} {}\n", code, axis->minimum, axis->maximum,
                               axis->fuzz, axis->flat, axis->resolution);
}

void append_evemu(std::string& out, const RawEvent& event) {
    // fmt's padded fields take several times as long as the rest of a conversion.
    std::array<char, 64> line;
    char* end = line.data();
    const auto put = [&](char before, std::uint32_t value, int digits, unsigned base) {
        *end++ = before;
        for (int place = digits - 1; place >= 0; --place, value /= base)
            end[place] = "0123456789abcdef"[value % base];
        end += digits;
    };
    const auto seconds = std::chrono::floor<std::chrono::seconds>(event.time);
    end = fmt::format_to(end, FMT_COMPILE("E: {}"), seconds.count());
    put('.', static_cast<std::uint32_t>((event.time - seconds).count()), 6, 10);
    put(' ', event.type, 4, 16);
    put(' ', event.code, 4, 16);
    end = fmt::format_to(end, FMT_COMPILE(" {}\n"), event.value);
    out.append(line.data(), end);
}

} // namespace gestured
