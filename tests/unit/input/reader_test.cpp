#include "tests/support/chunked_reading.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <random>

namespace gestured::ctl {
namespace {

class Sample : public testing::TestWithParam<const char*> {
protected:
    static std::string sample_text() {
        std::ifstream file(std::string(GESTURED_SAMPLES "/") + GetParam());
        return {std::istreambuf_iterator<char>(file), {}};
    }
};

TEST_P(Sample, ReadsTheSameHoweverItIsCutUpOrDamaged) {
    std::string text = sample_text();
    ASSERT_GT(read_at_once(text).events.size(), 30U);
    for (unsigned seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        const std::size_t most = std::size_t{1} << seed % 10;
        ASSERT_TRUE(read_in_chunks(text, [&] { return 1 + random() % most; }) == read_at_once(text))
            << "seed " << seed;
        if (seed >= 10)
            text[text.size() - 1 - random() % (seed * 100UL)] = static_cast<char>(random());
    }
}

TEST_P(Sample, CutOffAnywhereAmongItsEventsKeepsItsWholeFrames) {
    const std::string text = sample_text();
    const std::vector<RawEvent> all = read_at_once(text).events;
    for (std::size_t cut = 1; cut < 600; ++cut) {
        Reading reading = read_at_once(std::string_view(text).substr(0, text.size() - cut));
        ASSERT_EQ(reading.messages, "") << cut << " bytes from the end";
        while (!reading.events.back().is(EV_SYN, SYN_REPORT))
            reading.events.pop_back();
        ASSERT_TRUE(std::equal(reading.events.begin(), reading.events.end(), all.begin())) << cut;
    }
}

INSTANTIATE_TEST_SUITE_P(Reader, Sample,
                         testing::Values("evemu-record.evemu", "libinput-record.yml", "evtest.log",
                                         "evtest-protocol-a.log"));

} // namespace
} // namespace gestured::ctl
