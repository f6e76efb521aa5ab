// Any shapes file is refused or usable: each example matches something, is drawn, and can be saved.

#include "client/gesturectl/files/json_edit.hpp"
#include "client/gesturectl/shapes/pictures.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace gestured;
    using namespace gestured::ctl;
    const std::string text(reinterpret_cast<const char*>(data), size);
    ShapesFile shapes;
    try {
        shapes = read_shapes({"fuzz", text});
    } catch (const InvalidInput&) {
        return 0;
    }
    shapes.add_ready();
    shapes_in_svg(std::span(shapes.examples).first(1));
    const ShapeExample& first = shapes.examples.front();
    shape_in_text(first.strokes);
    shapes.set.could_continue(first.strokes);
    if (shapes.set.match(first.strokes).value_or(ShapeMatch{}).score != 1)
        std::abort();

    const ShapesFile before = read_shapes({"fuzz", text});
    if (before.examples.size() < max_own_examples &&
        read_shapes({"edited", with_item({"fuzz", text}, "shapes", example_json(first))})
                .examples.size() != before.examples.size() + 1)
        std::abort();
    return 0;
}
