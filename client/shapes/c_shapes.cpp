#include "client/shapes/c_shapes.hpp"

#include "client/c_boundary/errors.hpp"

namespace {

using namespace gestured::c;

gestured::ShapeStrokes strokes_from_c(const gestured_stroke* strokes, size_t count) {
    static_assert(sizeof(gestured_point) == sizeof(gestured::Point));
    gestured::ShapeStrokes drawing;
    for (const gestured_stroke& stroke : array_of(strokes, count, "strokes"))
        drawing.push_back(array_of(reinterpret_cast<const gestured::Point*>(stroke.points),
                                   stroke.count, "a stroke's points"));
    return drawing;
}

} // namespace

gestured_shapes* gestured_shapes_new() {
    return guarded_new<gestured_shapes>([] { return gestured::ShapeSet(); });
}

void gestured_shapes_free(gestured_shapes* shapes) {
    delete shapes;
}

int gestured_shapes_add(gestured_shapes* shapes, const char* name, const gestured_stroke* strokes,
                        size_t count, bool any_order, double min_score) {
    return guarded([&] {
        non_null(shapes, "shapes")
            ->set.add(non_null(name, "name"), strokes_from_c(strokes, count), any_order,
                      min_score == 0 ? gestured::default_min_shape_score : min_score);
    });
}

int gestured_shapes_add_ready(gestured_shapes* shapes, const char* name) {
    return guarded([&] { non_null(shapes, "shapes")->set.add_ready(non_null(name, "name")); });
}

int gestured_shapes_match(const gestured_shapes* shapes, const gestured_stroke* strokes,
                          size_t count, const char** name, double* score) {
    return guarded([&] {
        const auto match = non_null(shapes, "shapes")->set.match(strokes_from_c(strokes, count));
        if (name != nullptr)
            *name = match ? match->name.data() : nullptr;
        if (score != nullptr)
            *score = match ? match->score : 0;
        return match.has_value();
    });
}

int gestured_shapes_could_continue(const gestured_shapes* shapes, const gestured_stroke* strokes,
                                   size_t count) {
    return guarded([&] {
        return non_null(shapes, "shapes")->set.could_continue(strokes_from_c(strokes, count));
    });
}
