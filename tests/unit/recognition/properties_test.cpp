// What holds for any sequence of frames, however senseless.

#include "tests/unit/recognition/script.hpp"
#include "tests/unit/recognition/well_formed.hpp"

#include <random>

namespace gestured::test {
namespace {

struct Step {
    Time time{};
    std::vector<Contact> contacts;
    bool interrupt = false;
    std::optional<Options> options;
};

class Babble {
public:
    explicit Babble(unsigned seed) : random_(seed), places_(1 + pick(seed % 4 == 0 ? 14 : 4)) {}

    Step next() {
        // Every threshold's time is hit exactly now and then; so is a clock that steps back.
        constexpr std::array gaps_ms{-3, 0, 1, 5, 8, 8, 8, 8, 10, 10, 10, 30, 60, 150, 400};
        Step step{.time = now_ += 1ms * gaps_ms[pick(gaps_ms.size())], .interrupt = pick(150) == 0};
        if (pick(60) == 0)
            step.options = options();
        const Millimetres drift{spread(3), spread(3)};
        for (std::size_t i = pick(places_.size() + 2); i > 0; --i)
            step.contacts.push_back(
                change(static_cast<std::uint16_t>(pick(places_.size())), drift));
        return step;
    }

    Options options() {
        Options options{.types = {Type::tap, Type::hold, Type::swipe, Type::pinch, Type::touch},
                        .rotation = static_cast<Rotation>(90 * pick(4))};
        for (std::size_t i = pick(3); i > 0; --i)
            options.zones.push_back({std::to_string(i), {spread(1), spread(1)}, {0.7, 0.7}});
        for (const SettingInfo& setting : all_settings())
            if (pick(12) == 0)
                options.gestures[std::string(setting.name)] =
                    pick(2) == 0 ? setting.minimum : setting.maximum;
        return options;
    }

private:
    std::size_t pick(std::size_t count) { return random_() % count; }
    double spread(double most) { return std::uniform_real_distribution(-most, most)(random_); }

    Contact change(std::uint16_t slot, Millimetres drift) {
        using enum Contact::Change;
        constexpr std::array changes{landed,    landed,   lifted,       lifted,     lifted,
                                     relocated, rejected, disqualified, requalified};
        const std::size_t choice = pick(30);
        const Contact::Change change = choice < changes.size() ? changes[choice] : moved;
        if (change == moved)
            places_[slot] +=
                drift + Millimetres{spread(1), spread(1)} * static_cast<double>(pick(3));
        else if (pick(4) > 0)
            places_[slot] = {150 + spread(150), 100 + spread(100)};
        else
            places_[slot] = places_[0];
        return {change, slot, places_[slot]};
    }

    std::mt19937 random_;
    std::vector<Millimetres> places_;
    Time now_ = 1s;
};

bool is_repaired(unsigned seed) {
    return seed % 2 == 0;
}

bool changes_options(unsigned seed) {
    return seed % 3 == 0;
}

/// `poll` is how often someone asks the recogniser whether anything is due.
std::vector<Event> play(unsigned seed, std::optional<Duration> poll, Duration clock_origin = {}) {
    Babble babble(seed);
    Output output{.trace = std::vector<Decision>()};
    Recognizer recognizer(output, 1, {300, 200}, {}, babble.options());
    Repair repair({{300, 200}, seed % 8 == 0}, max_slots, {});
    Time now = clock_origin;
    for (int i = 0; i < 300; ++i) {
        const Step step = babble.next();
        const Time time = step.time + clock_origin;
        for (; poll && now < time; now += *poll)
            recognizer.advance(now);
        now = time;
        const Frame frame{time, step.contacts};
        recognizer.feed(is_repaired(seed) ? repair.mend(frame) : frame);
        if (step.options && changes_options(seed))
            recognizer.configure({}, *step.options);
        if (step.interrupt)
            recognizer.cancel(time);
    }
    recognizer.cancel(now);
    EXPECT_EQ(recognizer.deadline(), std::nullopt);
    for (const Event& event : output.events)
        if (event.type != Type::touch && event.phase == Phase::cancel) {
            EXPECT_TRUE(std::ranges::binary_search(*output.trace, event.time, {}, &Decision::time))
                << "a cancel with no reason, seed " << seed;
        }
    for (Event& event : output.events)
        event.time -= clock_origin;
    return output.events;
}

TEST(Properties, EventsAreWellFormed) {
    std::map<Type, int> completed;
    for (unsigned seed = 0; seed < 4000; ++seed) {
        const std::vector<Event> events = play(seed, std::nullopt);
        ASSERT_TRUE(well_formed(events, is_repaired(seed))) << "seed " << seed;
        for (const Event& event : events)
            completed[event.type] += event.phase == Phase::end;
    }
    for (const Type type : {Type::tap, Type::hold, Type::swipe, Type::pinch, Type::touch})
        EXPECT_GT(completed[type], 100) << name_of(type);
}

TEST(Properties, NeitherPollingNorTheClocksOriginChangesThem) {
    for (unsigned seed = 0; seed < 300; ++seed) {
        const std::vector<Event> events = play(seed, std::nullopt);
        ASSERT_TRUE(events == play(seed, 7ms)) << "seed " << seed;
        ASSERT_TRUE(events == play(seed, std::nullopt, 1'700'000'000s)) << "seed " << seed;
    }
}

} // namespace
} // namespace gestured::test
