#include "tests/unit/sweep/support.hpp"

namespace oracle {
namespace {

/// A blade that turns evenly through the origin's neighbourhood, with poses on the way at `times`.
struct Fencer {
    explicit Fencer(Dice& dice, Vec3 center)
        : axis(dice.direction()), out(dice.direction_across(axis)), angle(dice.between(0, 3)),
          pivot(center + dice.within(0.2) - rotate(rotation(axis, angle / 2), out)) {
        for (std::size_t i = dice.below(4); i > 0; --i)
            times.push_back(dice.between(0, 1));
        std::sort(times.begin(), times.end());
    }

    Capsule at(double t) const {
        const Vec3 arm = rotate(rotation(axis, angle * t), out);
        return {pivot + arm * 0.5, pivot + arm * 1.7, radius};
    }

    Swing swing() const {
        std::vector<ViaPose> via;
        via.reserve(times.size());
        for (const double t : times)
            via.push_back({t, at(t).a, at(t).b});
        Swing made({.radius = radius});
        made.begin({at(0).a, at(0).b});
        made.advance(World(), {at(1).a, at(1).b, {}, via});
        return made;
    }

    Vec3 axis, out;
    double angle;
    Vec3 pivot;
    std::vector<double> times;
    double radius = 0.03;
};

TEST(Parry, AgreesWithTheOracle) {
    Dice dice(30 + GTEST_FLAG_GET(random_seed));
    int hits = 0, grazes = 0;
    for (int round = 0; round < 1500; ++round) {
        use_instruction_set(dice.below(6));
        const Vec3 center = dice.direction() * (round % 2 ? 1000 : 0);
        Fencer one(dice, center);
        const Fencer other(dice, center);
        const Encounter truth{[&](double t) { return one.at(t); },
                              [&](double t) { return Shape(other.at(t)); }, 10.2};
        const std::optional<Hit> hit = one.swing().meet(other.swing());
        ASSERT_EQ(truth.fault(hit), "") << round;
        hits += hit && hit->t > 0;
        if (const double gap = hit ? 0 : truth.least_gap(); gap > 0.001 && gap < 0.1) {
            const bool touches = ++grazes % 2 == 0;
            one.radius += gap + (touches ? 2 : -2) * tolerance;
            const std::optional<Hit> graze = one.swing().meet(other.swing());
            ASSERT_EQ(graze.has_value(), touches) << round;
            ASSERT_EQ(graze ? truth.fault(graze) : "", "") << round;
        }
    }
    use_instruction_set(0);
    EXPECT_GT(hits, 300);
    EXPECT_GT(grazes, 100);
}

TEST(Parry, AGuardThatHasOnlyBegunIsHeldStill) {
    Swing attack({.radius = 0}), guard({.radius = 0});
    EXPECT_THAT(refusal([&] { attack.meet(guard); }), HasSubstr("not begun"));
    guard.begin({on_circle(30, 1.1) - z_axis, on_circle(30, 1.1) + z_axis * 3});
    attack.begin(along_x);
    EXPECT_FALSE(attack.meet(guard));
    attack.advance(World(), along_y);
    const Hit hit = attack.meet(guard).value();
    EXPECT_NEAR(hit.t, 1.0 / 3, 1e-5);
    EXPECT_NEAR(hit.along, 0.5, 1e-5);
    EXPECT_THAT(hit.velocity, IsAt(on_circle(120, 1.1 * pi / 2)));
    EXPECT_NEAR(guard.meet(attack).value().along, 0.25, 1e-5);
}

TEST(Parry, ABladeThatAWallStoppedIsHeldThere) {
    World world;
    world.add(1, Box{{0, 1.1, 0}, {0.1, 0.1, 0.1}}, 2);
    Swing stopped({.blocked_by = 2}), other({});
    stopped.begin({{}, {2, 0, 0}});
    stopped.advance(world, {{0, 3, 0}, {2, 3, 0}});
    other.begin({{1.5, -3, -1}, {1.5, -3, 1}});
    other.advance(world, {{1.5, 2, -1}, {1.5, 2, 1}});
    const Hit hit = other.meet(stopped).value();
    EXPECT_NEAR(hit.t, 0.8, 1e-5);
    EXPECT_THAT(hit.point, is_at(1.5, 1));
    EXPECT_THAT(hit.velocity, is_at(0, 5));
    EXPECT_NEAR(stopped.meet(other).value().t, 0.8, 1e-5);
}

TEST(Parry, AJumpBetweenPosesWithOneTimeIsSwept) {
    Swing attack({}), guard({});
    guard.begin({{1, 0.5, -1}, {1, 0.5, 1}});
    for (const double t : {0.0, 0.5, 1.0}) {
        const std::array via{ViaPose{t, {}, {2, 0, 0}}, ViaPose{t, {0, 1, 0}, {2, 1, 0}}};
        attack.begin({{}, {2, 0, 0}});
        attack.advance(World(), {via[1].hilt, via[1].tip, {}, via});
        const Hit hit = attack.meet(guard).value();
        EXPECT_EQ(hit.t, t);
        EXPECT_THAT(hit.velocity, is_at(0, t > 0 ? 1 / t : 1));
        EXPECT_EQ(guard.meet(attack).value().t, t);
    }
}

} // namespace
} // namespace oracle
