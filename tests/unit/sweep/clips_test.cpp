// Real sword animations against moving heads. The truth is the clip at 1,200 poses a second.

#include "tests/unit/sweep/real_data.hpp"
#include "tests/unit/sweep/support.hpp"

#include <fmt/format.h>

namespace oracle {
namespace {

constexpr double head_radius = 0.12, sword_radius = 0.03;
constexpr std::size_t heads_a_clip = 2000, clip_rows = 720;

struct Head {
    Vec3 start, velocity;
    bool is_hit = false;

    Vec3 at(double row) const { return start + velocity * (row / clip_rows_a_second); }
};

/// Each passes near the blade at some time, at up to 3 m/s.
std::vector<Head> heads_around(const std::vector<Pose>& clip, Dice& dice) {
    std::vector<Head> heads(heads_a_clip);
    for (Head& head : heads) {
        const std::size_t when = dice.below(clip_rows);
        head.velocity = dice.direction();
        head.velocity = head.velocity * dice.between(0, 3);
        head.start = clip[when].hilt + (clip[when].tip - clip[when].hilt) * dice.between(0, 1);
        head.start = head.start + dice.within(0.5) -
                     head.velocity * (static_cast<double>(when) / clip_rows_a_second);
        for (double row = 0; row <= clip_rows && !head.is_hit;) {
            const std::size_t whole = std::min(static_cast<std::size_t>(row), clip_rows - 1);
            const double part = row - static_cast<double>(whole);
            const Capsule blade{clip[whole].hilt * (1 - part) + clip[whole + 1].hilt * part,
                                clip[whole].tip * (1 - part) + clip[whole + 1].tip * part,
                                sword_radius};
            const double gap = distance(Shape(blade), head.at(row)) - head_radius;
            head.is_hit = gap <= 0;
            constexpr double top_speed = 60;
            row += std::max(gap, 0.001) / top_speed * clip_rows_a_second;
        }
    }
    return heads;
}

struct Tally {
    double true_hits = 0, missed = 0, invented = 0;

    void add(const std::vector<Pose>& clip, const std::vector<Head>& heads, std::size_t fps,
             bool with_via) {
        World world;
        for (const Head& head : heads)
            world.add(world.size(), Sphere{head.start, head_radius});
        Swing swing({.radius = sword_radius});
        swing.begin(clip[0]);
        std::vector<bool> found(heads.size());
        for (std::size_t first = 0, last = 0; first < clip_rows; first = last) {
            last = std::min(first + clip_rows_a_second / fps, clip_rows);
            world.next_step();
            for (Id id = 0; id < heads.size(); ++id)
                world.move(id, Sphere{heads[id].at(static_cast<double>(last)), head_radius});
            std::vector<ViaPose> via;
            for (std::size_t row = first + 1; row < last; ++row)
                if (with_via && row % (clip_rows_a_second / 120) == 0)
                    via.push_back(
                        {static_cast<double>(row - first) / static_cast<double>(last - first),
                         clip[row].hilt, clip[row].tip});
            for (const Hit& hit : swing.advance(world, {clip[last].hilt, clip[last].tip, {}, via}))
                found[hit.target] = true;
        }
        for (Id id = 0; id < heads.size(); ++id) {
            true_hits += heads[id].is_hit;
            missed += heads[id].is_hit && !found[id];
            invented += !heads[id].is_hit && found[id];
        }
    }
};

TEST(RealClips, PosesAt120HzFindTheHeadsAtAnyFrameRate) {
    const auto clips = read_clips();
    if (clips.empty())
        GTEST_SKIP() << no_real_data;
    Dice dice(12);
    std::vector<std::vector<Head>> heads;
    for (const std::vector<Pose>& clip : clips) {
        ASSERT_GT(clip.size(), clip_rows);
        heads.push_back(heads_around(clip, dice));
    }
    for (const std::size_t fps : {10, 15, 20, 24, 30, 50, 60})
        for (const bool with_via : {false, true}) {
            Tally tally;
            for (std::size_t i = 0; i < clips.size(); ++i)
                tally.add(clips[i], heads[i], fps, with_via);
            const double missed = 100 * tally.missed / tally.true_hits,
                         invented = 100 * tally.invented / tally.true_hits;
            fmt::print("{} FPS, {}: {:.2f}% missed and {:.2f}% false, of {} hits\n", fps,
                       with_via ? "poses at 120 Hz" : "a pose a frame", missed, invented,
                       tally.true_hits);
            EXPECT_TRUE(!with_via || std::max(missed, invented) <= 0.5);
        }
}

} // namespace
} // namespace oracle
