#include "client/gesturectl/bindings/shape_bindings.hpp"

#include "client/gesturectl/bindings/bindings_file.hpp"
#include "client/gesturectl/files/json_edit.hpp"
#include "client/gesturectl/shapes/shapes_file.hpp"
#include "protocol/base/text.hpp"

#include <filesystem>

namespace gestured::ctl {

std::string shapes_path_beside(const std::string& path) {
    return std::filesystem::path(path).replace_filename("shapes.json");
}

std::string default_shapes_path() {
    return shapes_path_beside(choose_bindings_path(default_bindings_paths()));
}

void load_shapes(Bindings& bindings, const std::string& shapes_path) {
    std::optional<ShapesFile> file;
    for (const Binding& binding : bindings.list) {
        if (!binding.on.shape)
            continue;
        if (!file)
            file = read_shapes(read_or_empty(shapes_path, max_shapes_bytes));
        const std::string& name = *binding.on.shape;
        if (!file->set.contains(name))
            file->add_ready(name);
        if (!file->set.contains(name))
            throw InvalidInput(
                "there is no shape {} in {}, and no ready one; see 'gesturectl shape "
                "list' and 'gesturectl shape learn'",
                quote(name), shapes_path);
    }
    if (file)
        bindings.shapes = std::move(file->set);
}

Json firing_json(const Binding& binding, const Event& event) {
    std::string fields;
    append_json(fields, event);
    Json json = Json::parse(fields);
    if (binding.on.shape) {
        json["type"] = bindable_name(event.type);
        json["shape"] = *binding.on.shape;
    }
    return json;
}

} // namespace gestured::ctl
