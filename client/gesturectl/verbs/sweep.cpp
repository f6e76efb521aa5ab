#include "client/gesturectl/files/output_file.hpp"
#include "client/gesturectl/svg/scene_drawing.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "client/gesturectl/verb.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/ranges.h>

#include <filesystem>
#include <utility>

namespace gestured::ctl {
namespace {

Json vector_json(const sweep::Vec3& v, int decimals = 9) {
    return {json_number(v.x, decimals), json_number(v.y, decimals), json_number(v.z, decimals)};
}

std::string listed(const sweep::Vec3& v, int decimals) {
    return fmt::to_string(fmt::join(vector_json(v, decimals).get<std::vector<double>>(), ", "));
}

/// The target of a parry is another swing.
Json hit_json(const SceneStep& step, const sweep::Hit& hit, bool is_parry) {
    Json json{{step.is_slice ? "slice" : "swing", step.number},
              {"step", step.index},
              {"t", json_number(hit.t, 9)},
              {is_parry ? "met" : "target", hit.target},
              {"point", vector_json(hit.point)},
              {"normal", vector_json(hit.normal)},
              {"along", json_number(hit.along, 9)},
              {"velocity", vector_json(hit.velocity)}};
    if (hit.owner != sweep::no_owner)
        json["owner"] = hit.owner;
    if (hit.triangle != sweep::no_triangle)
        json["triangle"] = hit.triangle;
    if (hit.blocked)
        json["blocked"] = true;
    return json;
}

std::vector<std::string> hit_row(const SceneStep& step, const sweep::Hit& hit, bool is_parry) {
    std::string target = fmt::format("{}{}", is_parry ? "swing " : "", hit.target);
    if (hit.owner != sweep::no_owner)
        target += fmt::format(" of {}", hit.owner);
    if (hit.triangle != sweep::no_triangle)
        target += fmt::format(" at triangle {}", hit.triangle);
    if (hit.blocked)
        target += " (blocks)";
    return {fmt::format("{}{}", step.is_slice ? "slice " : "", step.number),
            std::to_string(step.index),
            fmt::format("{:.4f}", hit.t),
            target,
            listed(hit.point, 4),
            listed(hit.normal, 3)};
}

void for_each_hit(const Scene& scene, const auto& take) {
    play(scene, [&](const SceneStep& step) {
        for (const sweep::Hit& hit : step.hits)
            take(step, hit, false);
        for (const sweep::Hit& parry : step.parries)
            take(step, parry, true);
    });
}

std::string picture_of(const Scene& scene) {
    SceneDrawing drawing(scene);
    play(scene, [&](const SceneStep& step) { drawing.add(step); });
    return drawing.svg();
}

void print_hit_lines(const Scene& scene) {
    for_each_hit(scene, [](const auto&... hit) { print(json_text(hit_json(hit...)) + '\n'); });
}

void print_hit_table(const Scene& scene) {
    // A table is held in memory to be aligned, so a long one comes in parts.
    constexpr std::size_t rows_a_table = 10000;
    const Table blank({"SWING", "STEP", "T", "TARGET", "POINT", "NORMAL"});
    Table table = blank;
    std::size_t rows = 0;
    for_each_hit(scene, [&](const auto&... hit) {
        if (rows > 0 && rows % rows_a_table == 0)
            print(std::exchange(table, blank).text(Paint(stdout)));
        table.add(hit_row(hit...));
        ++rows;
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
        const Scene scene =
            read_scene(JsonFile::read(scene_, max_scene_bytes), [&](std::string_view name) {
                const std::filesystem::path folder = std::filesystem::path(scene_).parent_path();
                return ObjFile::read((folder.empty() ? "." : folder) / name);
            });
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
