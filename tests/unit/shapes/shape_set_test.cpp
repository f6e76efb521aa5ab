#include "tests/support/allocations.hpp"
#include "tests/support/drawings.hpp"

#include <gestured/shapes.h>

#include <gmock/gmock.h>

namespace gestured::test {
namespace {

ShapeSet alphabet(bool any_order) {
    ShapeSet set;
    for (const ShapeExample& example : letters())
        set.add(example.name, example.strokes, any_order);
    return set;
}

std::string name_in(const ShapeSet& set, const Figure& drawing) {
    return std::string(set.match(drawing).value_or(ShapeMatch{}).name);
}

template <typename Work>
std::string refusal_of(Work work) try {
    work();
    return "not refused";
} catch (const std::invalid_argument& error) {
    return error.what();
}

TEST(ShapeSet, ReadsSloppyLetters) {
    std::mt19937 random(1);
    for (const bool any_order : {false, true}) {
        const ShapeSet set = alphabet(any_order);
        for (const ShapeExample& example : letters())
            for (const int points : {12, 60, 3000})
                EXPECT_EQ(name_in(set, by_hand(example.strokes, random, points)), example.name);
    }
}

TEST(ShapeSet, PlaceAndUnitDoNotMatter) {
    const ShapeSet set = alphabet(false);
    for (const double scale : {1e-30, 1e-3, 1.0, 1e10}) {
        Figure figure = letter("K");
        for (Path& path : figure)
            for (Point& point : path)
                point = (point + Point{-70, 31}) * scale;
        EXPECT_EQ(name_in(set, figure), "K");
        EXPECT_GT(set.match(figure).value_or(ShapeMatch{}).score, 0.97);
    }
}

TEST(ShapeSet, OrderDirectionAndNumberMatterUnlessAnyOrder) {
    const Figure swapped{letter("T")[1], letter("T")[0]};
    const Figure backwards{{{8, 10}, {0, 10}, {8, 0}, {0, 0}}};
    const Figure in_three{{{0, 0}, {8, 0}}, {{8, 0}, {0, 10}}, {{0, 10}, {8, 10}}};
    for (const auto& [name, figure] :
         {std::pair{"T", swapped}, {"Z", backwards}, {"Z", in_three}}) {
        EXPECT_NE(name_in(alphabet(false), figure), name);
        EXPECT_EQ(name_in(alphabet(true), figure), name);
    }
}

TEST(ShapeSet, ScrollsAreNoShapes) {
    ShapeSet ready;
    for (const ShapeExample& example : ready_shapes())
        ready.add(example.name, example.strokes, example.any_order, example.min_score);
    for (const ShapeSet& set : {ready, alphabet(false), alphabet(true)})
        for (int heading = 0; heading < 360; heading += 15)
            for (const double bend : {1, 30, -60})
                EXPECT_EQ(name_in(set, {arc({}, 50, heading, bend)}), "") << heading << ' ' << bend;
    EXPECT_EQ(name_in(alphabet(false), {{{0, 0}, {0.3, 10}, {1, 0}}}), "");
}

TEST(ShapeSet, ALineCanBeAShapeAndADotCounts) {
    ShapeSet set;
    const Path down{{0, 3}, {0, 10}};
    set.add("l", {down}, true);
    set.add("i", Figure{down, {{0, -3}}}, true);
    EXPECT_EQ(name_in(set, {{{0, 0}, {0.2, 5}, {0.1, 9}}}), "l");
    EXPECT_EQ(name_in(set, {{{0.2, -6}}, {{0, 0}, {0.2, 5}, {0.1, 8}}}), "i");
    EXPECT_EQ(name_in(set, {{{0, 0}, {9, 0}}}), "");
}

TEST(ShapeSet, AFingerThatRestsMakesNoInk) {
    Figure figure = letter("L");
    for (int i = 0; i < 500; ++i)
        figure[0].insert(figure[0].begin(), {0.05 * (i % 2), 0.03 * (i % 3)});
    EXPECT_EQ(name_in(alphabet(false), figure), "L");
}

TEST(ShapeSet, ReadyShapesAreDrawnFromAnywhere) {
    ShapeSet set;
    for (const char* name : {"circle", "check", "cross", "triangle", "zigzag"})
        set.add_ready(name);
    for (int start = 0; start < 360; start += 10)
        for (const double turn : {-390, -330, 360})
            EXPECT_EQ(name_in(set, {arc({}, 5, start, turn)}), "circle") << start << ' ' << turn;
    EXPECT_EQ(name_in(set, {{{0, 5}, {3, 9}, {9, -2}}}), "check");
    EXPECT_EQ(name_in(set, letter("X")), "cross");
    EXPECT_EQ(name_in(set, {{{0, 9}, {4, 0}, {9, 9}, {1, 9}}}), "triangle");
    EXPECT_EQ(name_in(set, letter("W")), "zigzag");
    for (const char* other : {"L", "T", "H", "Z", "E"})
        EXPECT_EQ(name_in(set, letter(other)), "") << other;
}

TEST(ShapeSet, TheLeastScoreCanBeRaised) {
    std::mt19937 random(1);
    const Figure sloppy = by_hand(letter("M"), random);
    ShapeSet set;
    set.add("M", letter("M"), false,
            alphabet(false).match(sloppy).value_or(ShapeMatch{}).score + 0.01);
    EXPECT_EQ(name_in(set, sloppy), "");
    EXPECT_EQ(name_in(set, letter("M")), "M");
}

TEST(ShapeSet, OnlyAPartOfALongerExampleCouldContinue) {
    const Figure h = letter("H");
    for (const bool any_order : {false, true}) {
        ShapeSet set;
        set.add("H", h, any_order);
        EXPECT_TRUE(set.could_continue({h[0]}));
        EXPECT_TRUE(set.could_continue({h[0], h[1]}));
        EXPECT_EQ(set.could_continue({h[2]}), any_order);
        EXPECT_FALSE(set.could_continue(h));
        EXPECT_FALSE(set.could_continue(letter("O")));
    }
}

TEST(ShapeSet, NothingIsNoShape) {
    for (const Figure& nothing : {Figure{},
                                  {Path{}},
                                  {Path{{1, 1}}},
                                  {Path(9, {1, 1})},
                                  {letter("L")[0], Path{}},
                                  {Path{{0, 0}, {1e-300, 0}}}}) {
        EXPECT_EQ(name_in(alphabet(true), nothing), "");
        EXPECT_THAT(refusal_of([&] { ShapeSet().add("a", nothing); }),
                    testing::HasSubstr("two different points"));
    }
}

TEST(ShapeSet, LimitsAreRefusedByName) {
    using testing::HasSubstr;
    const Path line{{0, 0}, {1, 1}};
    ShapeSet set;
    for (const auto& [figure, cause] :
         {std::pair{Figure(max_shape_strokes + 1, line), "at most 16 strokes"},
          {Figure(2, Path(max_shape_points / 2 + 1)), "at most 10000 points"},
          {Figure{{{0, 0}, {NAN, 1}}}, "must be numbers"},
          {Figure{{{0, 0}, {1, -1e13}}}, "must be numbers"}}) {
        const Figure& drawing = figure;
        EXPECT_THAT(refusal_of([&] { set.add("a", drawing); }), HasSubstr(cause));
        EXPECT_THAT(refusal_of([&] { set.match(drawing); }), HasSubstr(cause));
    }
    for (const std::string& name : {std::string(), std::string(64, 'a'), std::string("a\0", 2)})
        EXPECT_THAT(refusal_of([&] { set.add(name, {line}); }), HasSubstr("1 to 63 bytes"));
    EXPECT_THAT(refusal_of([&] { set.add_ready("square"); }), HasSubstr("no ready shape"));
    EXPECT_THAT(refusal_of([&] { set.add("a", {line}, false, 2); }), HasSubstr("from 0 to 1"));
    for (std::size_t i = 1; i < max_shape_examples; ++i)
        set.add("a", {line});
    EXPECT_THAT(refusal_of([&] { set.add_ready("circle"); }), HasSubstr("at most 1000 examples"));
    EXPECT_FALSE(set.contains("circle"));
}

TEST(ShapesInC, MatchWithoutAllocating) {
    const std::unique_ptr<gestured_shapes, decltype(&gestured_shapes_free)> owner(
        gestured_shapes_new(), gestured_shapes_free);
    gestured_shapes* const shapes = owner.get();
    const gestured_point bar[] = {{0, 0}, {8, 0}}, stem[] = {{4, 0}, {4, 10}};
    const gestured_stroke t[] = {{bar, 2}, {stem, 2}};
    ASSERT_EQ(gestured_shapes_add(shapes, "T", t, 2, false, 0), 0);
    ASSERT_EQ(gestured_shapes_add_ready(shapes, "cross"), 0);

    const char* name = "";
    double score = 0;
    const std::size_t before = allocation_count();
    const int matched = gestured_shapes_match(shapes, t, 2, &name, &score);
    const int continues = gestured_shapes_could_continue(shapes, t, 1);
    EXPECT_EQ(allocation_count(), before);
    EXPECT_EQ(std::tuple(matched, std::string(name), score, continues), std::tuple(1, "T", 1.0, 1));

    EXPECT_EQ(gestured_shapes_match(shapes, t, 1, &name, nullptr), 0);
    EXPECT_EQ(name, nullptr);
    EXPECT_EQ(gestured_shapes_match(shapes, nullptr, 1, &name, &score), -EINVAL);
    EXPECT_STREQ(gestured_last_error(), "strokes is NULL");
    EXPECT_EQ(gestured_shapes_add(shapes, "T", t, 2, false, -1), -EINVAL);
}

} // namespace
} // namespace gestured::test
