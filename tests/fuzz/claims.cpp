// The filter's two inputs: a packet of claims, then a panel's events. Whatever they are, the clone
// ends with no finger down once the panel has none.

#include "daemon/engine/arbiter/channel.hpp"
#include "tests/unit/filter/stage.hpp"

#include <cstdlib>

namespace {

using namespace gestured;
using namespace gestured::filter;

/// Follows protocol B's tracking ids. Nonsense in may be nonsense out, so it checks nothing else.
struct Clone final : Relay::Desktop {
    virtual ~Clone() = default;
    void write(std::span<const RawEvent> events) override {
        for (const RawEvent& event : events) {
            if (event.is(EV_ABS, ABS_MT_SLOT) && event.value >= 0 && event.value < test_slots)
                slot = event.value;
            else if (event.is(EV_ABS, ABS_MT_TRACKING_ID))
                down[slot] = event.value >= 0;
        }
    }
    bool wake(RawPoint finger) override { return finger.x == 0; }
    void right_click(RawPoint /*finger*/) override {}

    std::bitset<test_slots> down;
    int slot = 0;
};

RawEvent event_from(std::string_view bytes, Time& now) {
    constexpr std::array<std::pair<std::uint16_t, std::uint16_t>, 11> kinds{
        {{EV_SYN, SYN_REPORT},
         {EV_SYN, SYN_MT_REPORT},
         {EV_KEY, BTN_TOUCH},
         {EV_ABS, ABS_MT_SLOT},
         {EV_ABS, ABS_MT_TRACKING_ID},
         {EV_ABS, ABS_MT_TOOL_TYPE},
         {EV_ABS, ABS_MT_TOUCH_MAJOR},
         {EV_ABS, ABS_X},
         {EV_ABS, ABS_Y},
         {EV_ABS, ABS_MT_POSITION_X},
         {EV_ABS, ABS_MT_POSITION_Y}}};
    const std::size_t kind = static_cast<unsigned char>(bytes[0]) % kinds.size();
    const int value = static_cast<signed char>(bytes[1]); // NOLINT(bugprone-signed-char-misuse)
    if (kind == 0)
        now += std::chrono::milliseconds(value * 4);
    const bool is_position = kind >= 7;
    const int extreme = value < 0 ? INT32_MIN : INT32_MAX;
    return {now, kinds[kind].first, kinds[kind].second,
            !is_position            ? value
            : std::abs(value) > 125 ? extreme
                                    : value * 24};
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::string_view input(reinterpret_cast<const char*>(data), size);
    const std::size_t split = std::min(input.find("\n\n"), size);
    std::vector<PanelClaim> claims;
    if (!channel::decode_claims(input.substr(0, split), claims) && !claims.empty())
        std::abort();

    for (const auto protocol :
         {TouchProtocol::slots, TouchProtocol::anonymous, TouchProtocol::single_touch}) {
        const Description panel = test_panel(protocol);
        const Surface surface = surface_of(panel);
        const FilterConfig config{.right_click = size % 2 == 0,
                                  .retract = static_cast<Retraction>(size % 3)};
        Clone clone;
        Relay relay(clone, panel, {Geometry(surface, choose_size(surface, {}, {}), {}), {}, config},
                    std::array{RawEvent{{}, EV_SYN, SYN_DROPPED}, RawEvent{}});
        Time now{};
        relay.set_claims(now, claims);
        for (std::size_t i = split; i + 2 <= size; i += 2)
            relay.feed(std::array{event_from(input.substr(i), now)});

        std::vector<RawEvent> lifted{{now, EV_SYN, SYN_DROPPED}};
        for (int slot = 0; slot < test_slots; ++slot)
            lifted.insert(lifted.end(), {{now, EV_ABS, ABS_MT_SLOT, slot},
                                         {now, EV_ABS, ABS_MT_TRACKING_ID, -1}});
        lifted.insert(lifted.end(), {{now, EV_KEY, BTN_TOUCH, 0}, {now, EV_SYN, SYN_REPORT}});
        relay.restore(lifted);
        if (protocol == TouchProtocol::slots && (clone.down.any() || relay.deadline()))
            std::abort();
    }
    return 0;
}
