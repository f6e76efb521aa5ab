#include "client/gesturectl/shapes/shapes_file.hpp"

#include "client/shapes/profile.hpp"
#include "protocol/wire/json.hpp"

namespace gestured::ctl {

void ShapesFile::add(ShapeExample example) {
    set.add(example.name, example.strokes, example.any_order, example.min_score);
    examples.push_back(std::move(example));
}

void ShapesFile::add_ready(std::optional<std::string_view> name) {
    std::vector<ShapeExample> wanted = ready_shapes();
    std::erase_if(wanted, [&](const ShapeExample& example) {
        return example.name != name.value_or(example.name) || set.contains(example.name);
    });
    for (ShapeExample& example : wanted)
        add(std::move(example));
}

Strokes read_strokes(const JsonValue& list) {
    Strokes strokes;
    for (const JsonValue& stroke : list.elements(max_shape_strokes)) {
        std::vector<Point>& points = strokes.emplace_back();
        for (const JsonValue& point : stroke.elements(max_shape_points)) {
            if (point.kind() == JsonValue::Kind::number)
                list.refuse("must be a list of strokes, each a list of points: [[[x, y], ...]]");
            const auto [x, y] = point.numbers<2>();
            points.push_back({x, y});
        }
    }
    list.blame([&] { shapes::check_limits(strokes); });
    return strokes;
}

ShapesFile read_shapes(const JsonFile& file) {
    const JsonValue root = file.root();
    root.allow_keys({"shapes"});
    ShapesFile result;
    const auto list = root.find("shapes");
    for (const JsonValue& entry :
         list ? list->elements(max_own_examples) : std::vector<JsonValue>()) {
        entry.allow_keys({"name", "strokes", "any_order", "min_score"});
        const auto any_order = entry.find("any_order");
        ShapeExample example{std::string(entry.at("name").string()),
                             read_strokes(entry.at("strokes")), any_order && any_order->boolean()};
        if (const auto score = entry.find("min_score"))
            example.min_score = score->number(0, 1);
        entry.blame([&] { result.add(std::move(example)); });
    }
    return result;
}

std::string example_json(const ShapeExample& example) {
    const auto [origin, size] = shapes::bounds_of(example.strokes);
    Json json{{"name", example.name}, {"any_order", example.any_order}};
    // From 0 to 999, which is short and keeps no place on the screen.
    for (const std::vector<Point>& stroke : example.strokes) {
        Json& points = json["strokes"].emplace_back();
        for (const Point point : stroke) {
            const auto [x, y] = (point - origin) / std::max(size.x, size.y) * 999;
            points.push_back({std::lround(x), std::lround(y)});
        }
    }
    return json_text(json);
}

} // namespace gestured::ctl
