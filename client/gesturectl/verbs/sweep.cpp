#include "client/gesturectl/files/output_file.hpp"
#include "client/gesturectl/svg/scene_drawing.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "client/gesturectl/verb.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/ranges.h>

#include <utility>

namespace gestured::ctl {
namespace {

Json vector_json(const sweep::Vec3& v, int decimals = 9) {
    return {json_number(v.x, decimals), json_number(v.y, decimals), json_number(v.z, decimals)};
}

std::string listed(const sweep::Vec3& v, int decimals) {
    return fmt::to_string(fmt::join(vector_json(v, decimals).get<std::vector<double>>(), ", "));
}

Json hit_json(const SceneStep& step, const sweep::Hit& hit) {
    return {{"swing", step.swing_index},       {"step", step.index},
            {"t", json_number(hit.t, 9)},      {"target", hit.target},
            {"point", vector_json(hit.point)}, {"normal", vector_json(hit.normal)}};
}

std::vector<std::string> hit_row(const SceneStep& step, const sweep::Hit& hit) {
    return {
        std::to_string(step.swing_index), std::to_string(step.index), fmt::format("{:.4f}", hit.t),
        std::to_string(hit.target),       listed(hit.point, 4),       listed(hit.normal, 3)};
}

std::string picture_of(const Scene& scene) {
    SceneDrawing drawing(scene);
    play(scene, [&](const SceneStep& step) { drawing.add(step); });
    return drawing.svg();
}

void print_hit_lines(const Scene& scene) {
    play(scene, [](const SceneStep& step) {
        for (const sweep::Hit& hit : step.hits)
            print(json_text(hit_json(step, hit)) + '\n');
    });
}

void print_hit_table(const Scene& scene) {
    // A table is held in memory to be aligned, so a long one comes in parts.
    constexpr std::size_t rows_a_table = 10000;
    const Table blank({"SWING", "STEP", "T", "TARGET", "POINT", "NORMAL"});
    Table table = blank;
    std::size_t rows = 0;
    play(scene, [&](const SceneStep& step) {
        for (const sweep::Hit& hit : step.hits) {
            if (rows > 0 && rows % rows_a_table == 0)
                print(std::exchange(table, blank).text(Paint(stdout)));
            table.add(hit_row(step, hit));
            ++rows;
        }
    });
    if (rows == 0)
        note("nothing was hit");
    else
        print(table.text(Paint(stdout)));
}

class SweepVerb : public Verb {
public:
    Usage usage() override {
        return {"sweep",
                "Run the hit test on a scene file",
                {{"--json", &json_, "Print one JSON object a hit"},
                 {"--svg", &svg_, "Also draw the targets, the swings and the hits", "FILE"},
                 {"SCENE", &scene_, "Targets and swings in JSON; - is standard input"}},
                "gesturectl sweep scene.json\n"
                "gesturectl sweep --json --svg scene.svg scene.json"};
    }

    int run(const Globals& /*globals*/) override {
        if (svg_ == "-" && json_)
            throw UsageError("--json and --svg - cannot share standard output");
        std::optional<OutputFile> picture;
        if (svg_)
            picture.emplace(*svg_, OutputFile::Replaces::svg, OutputFile::Readers::usual);
        const Scene scene = read_scene(JsonFile::read(scene_, max_scene_bytes));
        if (picture) {
            picture->write(picture_of(scene));
            picture->commit();
        }
        if (svg_ == "-")
            return 0;
        if (json_)
            print_hit_lines(scene);
        else
            print_hit_table(scene);
        return 0;
    }

private:
    bool json_ = false;
    std::optional<std::string> svg_;
    std::string scene_;
};

const Offered<SweepVerb> sweep_verb;

} // namespace
} // namespace gestured::ctl
