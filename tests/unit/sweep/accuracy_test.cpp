// Random swings and casts against the oracle, on each instruction set that this processor has.

#include "tests/unit/sweep/support.hpp"

namespace oracle {
namespace {

/// Half a turn in 0.2 s. Time 1 is the last frame, which at 144 FPS is a little later.
struct Attack {
    int frames;
    double angle;
    Vec3 pivot, axis, hilt, tip;
    Vec3 run{};
    double radius = 0.03;
    bool gives_turn = false;

    Attack(Dice& dice, int fps, Vec3 place)
        : frames(static_cast<int>(std::ceil(0.2 * fps))), angle(pi * frames / (0.2 * fps)),
          pivot(place), axis(dice.direction()), hilt(dice.direction_across(axis) * 0.5),
          tip(hilt * 3.4) {}

    Capsule at(double time) const {
        const Quaternion turn = rotation(axis, angle * time);
        const Vec3 center = pivot + run * time;
        return {center + rotate(turn, hilt), center + rotate(turn, tip), radius};
    }

    Pose pose(int frame) const {
        const Capsule blade = at(1.0 * frame / frames);
        Pose made{blade.a, blade.b};
        if (gives_turn)
            made.turn = {pivot + run * ((frame - 1.0) / frames), axis, run * (1.0 / frames)};
        return made;
    }
};

struct Victim {
    Shape midway;
    Vec3 travel{};
    Vec3 axis = z_axis;
    double angle = 0;

    Shape at(double time) const {
        return displaced(midway, travel * (time - 0.5), rotation(axis, angle * (time - 0.5)));
    }
};

Encounter encounter(const Attack& attack, const Victim& victim) {
    return {
        [&](double time) { return attack.at(time); }, [&](double time) { return victim.at(time); },
        attack.angle * norm(attack.tip) + norm(attack.run) + norm(victim.travel) + victim.angle};
}

struct Conditions {
    bool moving = false;
    bool tilted_and_running = false;
    double from_origin = 0;
};

class Accuracy : public testing::TestWithParam<int> {
protected:
    void TearDown() override { use_instruction_set(0); }

    Attack new_attack(const Conditions& conditions) {
        use_instruction_set(dice_.below(6));
        Attack attack(dice_, GetParam(), dice_.direction() * conditions.from_origin);
        if (conditions.tilted_and_running) {
            attack.tip = attack.hilt + dice_.direction() * 1.2;
            attack.tip = attack.tip * (std::max(norm(attack.tip), 0.5) / norm(attack.tip));
            attack.run = dice_.direction() * 1.5;
            attack.gives_turn = true;
        }
        return attack;
    }

    Victim new_victim(const Attack& attack, const Conditions& conditions) {
        const Capsule blade = attack.at(dice_.between(0, 1));
        const Vec3 near = blade.a + (blade.b - blade.a) * dice_.between(0, 1);
        const std::size_t kind = dice_.below(3);
        Victim victim{dice_.shape(kind, near + dice_.within(0.8))};
        if (conditions.moving) {
            victim.travel = dice_.within(3);
            const auto* capsule = std::get_if<Capsule>(&victim.midway);
            victim.axis = dice_.direction_across(capsule ? capsule->b - capsule->a : z_axis);
            victim.angle = dice_.below(2) == 0 ? 0 : dice_.between(0, 4);
        }
        return victim;
    }

    /// Returns the number of hits.
    static std::size_t check(const Attack& attack, const std::vector<Victim>& victims) {
        World world;
        for (const Victim& victim : victims)
            world.add(world.size(), victim.at(0));
        Swing swing({.radius = attack.radius});
        swing.begin(attack.pose(0));
        std::vector<Hit> hits;
        for (int frame = 1; frame <= attack.frames; ++frame) {
            world.next_step();
            for (Id id = 0; id < victims.size(); ++id)
                if (victims[id].travel != Vec3{})
                    world.move(id, victims[id].at(1.0 * frame / attack.frames));
            for (Hit hit : swing.advance(world, attack.pose(frame))) {
                hit.t = (frame - 1 + hit.t) / attack.frames;
                EXPECT_FALSE(hit_on(hit.target, hits)) << "repeated";
                EXPECT_TRUE(hits.empty() || hits.back().t <= hit.t) << "out of order";
                hits.push_back(hit);
            }
        }
        for (Id id = 0; id < victims.size(); ++id)
            EXPECT_EQ(encounter(attack, victims[id]).fault(hit_on(id, hits)), "")
                << "shape " << victims[id].midway.index();
        return hits.size();
    }

    void check_crowds(const Conditions& conditions) {
        std::size_t hits = 0;
        for (int i = 0; i < 60; ++i) {
            const Attack attack = new_attack(conditions);
            std::vector<Victim> victims;
            while (victims.size() < 25)
                victims.push_back(new_victim(attack, conditions));
            hits += check(attack, victims);
        }
        EXPECT_GT(hits, 200);
        EXPECT_LT(hits, 1300);
    }

    /// The blade is made just thick enough, or just too thin, to touch.
    void check_grazes(const Conditions& conditions) {
        for (int done = 0; done < 40;) {
            Attack attack = new_attack(conditions);
            const Victim victim = new_victim(attack, conditions);
            const double gap = encounter(attack, victim).least_gap();
            if (gap < -0.02 || gap > 0.2)
                continue;
            const bool touches = ++done % 2 == 0;
            attack.radius += gap + (touches ? 2 : -2) * tolerance;
            EXPECT_EQ(check(attack, {victim}), touches ? 1 : 0);
        }
    }

private:
    Dice dice_{static_cast<unsigned>(GetParam() + GTEST_FLAG_GET(random_seed))};
};

TEST_P(Accuracy, StillTargets) {
    check_crowds({});
    check_grazes({});
}

TEST_P(Accuracy, TargetsThatTravelAndTurn) {
    check_crowds({.moving = true});
    check_grazes({.moving = true});
}

TEST_P(Accuracy, AKilometreFromTheOrigin) {
    for (const bool moving : {false, true}) {
        check_crowds({.moving = moving, .from_origin = 1000});
        check_grazes({.moving = moving, .from_origin = 1000});
    }
}

TEST_P(Accuracy, ATiltedBladeOfARunnerWhoGivesTheTurn) {
    for (const bool moving : {false, true}) {
        check_crowds({.moving = moving, .tilted_and_running = true});
        check_grazes({.moving = moving, .tilted_and_running = true});
    }
}

INSTANTIATE_TEST_SUITE_P(FramesASecond, Accuracy, testing::Values(10, 20, 60, 144),
                         testing::PrintToStringParamName());

/// Checks the hits of one step against the true motion, and returns how many there are.
std::size_t check_step(const std::vector<Shape>& shapes, std::span<const Hit> hits,
                       const std::function<Capsule(double)>& blade, double top_speed) {
    for (Id id = 1; id <= shapes.size(); ++id) {
        const Encounter truth{blade, [&](double) { return shapes[id - 1]; }, top_speed};
        EXPECT_EQ(truth.fault(hit_on(id, hits)), "") << "shape " << shapes[id - 1].index();
    }
    return hits.size();
}

std::vector<Shape> crowd(Dice& dice, Vec3 center) {
    std::vector<Shape> shapes;
    while (shapes.size() < 24)
        shapes.push_back(dice.shape(shapes.size(), center + dice.within(1.5)));
    return shapes;
}

std::size_t check_cast(const std::vector<Shape>& shapes, const Cast& cast) {
    const World world = world_of(shapes);
    std::array<Hit, 24> room{};
    const auto hits = world.cast_all(cast, room);
    const auto first = world.cast(cast);
    EXPECT_EQ(first ? first->target : 0, hits.empty() ? 0 : hits[0].target);
    const auto shape_at = [&](double t) {
        return std::get<Capsule>(displaced(cast.shape, cast.travel * t));
    };
    return check_step(shapes, hits, shape_at, norm(cast.travel) + 1e-3);
}

TEST(CastAccuracy, RaysSpheresAndCapsules) {
    Dice dice(1);
    std::size_t hits = 0;
    for (int i = 0; i < 600; ++i) {
        const Vec3 center = dice.direction() * (i % 2 ? 1000 : 0), a = center + dice.within(2);
        const Vec3 b = i % 3 == 2 ? a + dice.within(1) : a;
        const Cast cast{{a, b, i % 3 == 0 ? 0 : dice.between(0, 0.3)}, center + dice.within(2) - a};
        hits += check_cast(crowd(dice, center), cast);
    }
    EXPECT_GT(hits, 800);
}

TEST(CastAccuracy, Grazes) {
    Dice dice(2);
    for (int done = 0; done < 300;) {
        Shape shape = dice.shape(dice.below(3), {});
        const Vec3 a = dice.direction() * 2, b = dice.below(2) ? a + dice.within(0.5) : a;
        Cast cast{{a, b, 0}, dice.within(1) - a * 2};
        const double gap = Encounter{
            [&](double t) { return Capsule{a + cast.travel * t, b + cast.travel * t}; },
            [&](double) {
                return shape;
            }}.least_gap();
        if (gap < 0.001)
            continue;
        const bool touches = ++done % 2 == 0;
        cast.shape.radius = gap + (touches ? 2 : -2) * tolerance;
        EXPECT_EQ(check_cast({shape}, cast), touches ? 1 : 0);
    }
}

TEST(SwingAccuracy, ScrewsOfBladesThatChangeLength) {
    Dice dice(3);
    std::size_t hits = 0;
    for (int i = 0; i < 500; ++i) {
        const Vec3 axis = dice.direction(), hilt = dice.within(0.6);
        const Vec3 direction = dice.direction_across(axis);
        const double angle = i % 4 ? dice.between(0, 3.14) : std::pow(10, dice.between(-9, -1));
        const double rise = dice.between(-1, 1), stretch = dice.between(-0.9, 1);
        const auto blade = [&](double t) {
            const Quaternion turn = rotation(axis, angle * t);
            const Vec3 a = rotate(turn, hilt) + axis * (rise * t);
            return Capsule{a, a + rotate(turn, direction) * (1 + stretch * t), 0.03};
        };
        const auto shapes = crowd(dice, {});
        const auto found =
            one_step(world_of(shapes), {blade(0).a, blade(0).b}, {blade(1).a, blade(1).b});
        hits += check_step(shapes, found, blade, 3.1 * angle + 2);
    }
    EXPECT_GT(hits, 500);
}

TEST(SwingAccuracy, ABladeParallelToItsAxis) {
    Dice dice(5);
    std::size_t hits = 0;
    for (int i = 0; i < 100; ++i) {
        const Vec3 axis = dice.direction(), hilt = dice.direction_across(axis);
        const auto blade = [&](double t) {
            const Vec3 a = rotate(rotation(axis, t), hilt);
            return Capsule{a, a + axis * 1.2, 0.03};
        };
        const auto shapes = crowd(dice, {});
        const auto found = one_step(world_of(shapes), {blade(0).a, blade(0).b},
                                    {blade(1).a, blade(1).b, Turn{.axis = axis}});
        hits += check_step(shapes, found, blade, 1);
    }
    EXPECT_GT(hits, 50);
}

/// Round numbers make edges parallel, shapes flat and contacts exact, as level designers do.
TEST(SwingAccuracy, EverythingOnAGrid) {
    Dice dice(4);
    const auto size = [&] { return 0.25 * static_cast<double>(dice.below(3)); };
    const auto point = [&] { return Vec3{size() - size(), size() - size(), size() - 0.25} * 2; };
    std::size_t hits = 0;
    for (int i = 0; i < 150; ++i) {
        const std::vector<Shape> shapes{Sphere{point(), size()}, Capsule{point(), point(), size()},
                                        Box{point(), {size(), size(), size()}}};
        // Clear of exact sliding, which the oracle would have to sample all along.
        const Capsule start{point(), point(), size() / 2 + 0.002};
        const Turn turn{point(), z_axis, i % 2 ? point() : Vec3{}, 90.0 * (1 + i % 5)};
        const auto blade = [&](double t) {
            const Quaternion by = rotation(z_axis, turn.angle_deg * t * pi / 180);
            const Vec3 pivot = turn.pivot + turn.velocity * t;
            return Capsule{pivot + rotate(by, start.a - turn.pivot),
                           pivot + rotate(by, start.b - turn.pivot), start.radius};
        };
        const auto found = one_step(world_of(shapes), {start.a, start.b},
                                    {blade(1).a, blade(1).b, turn}, {.radius = start.radius});
        hits += check_step(shapes, found, blade, 25) + check_cast(shapes, {start, point()});
    }
    EXPECT_GT(hits, 200);
}

} // namespace
} // namespace oracle
