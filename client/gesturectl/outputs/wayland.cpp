#include "client/gesturectl/outputs/display.hpp"
#include "protocol/base/handle.hpp"

#include <wayland-client.h>

#include <algorithm>
#include <map>

namespace gestured::ctl {
namespace {

using WaylandHandle = Handle<wl_display, wl_display_disconnect>;

void on_geometry(void* data, wl_output*, int, int, int width_mm, int height_mm, int, const char*,
                 const char*, int transform) {
    auto& output = *static_cast<ScreenOutput*>(data);
    output.size = {static_cast<double>(width_mm), static_cast<double>(height_mm)};
    // The four transforms that also mirror follow the four that do not.
    output.rotation = static_cast<Rotation>(transform % 4 * 90);
}

constexpr wl_output_listener output_listener{
    .geometry = on_geometry,
    .mode = [](void*, wl_output*, std::uint32_t, int, int, int) {},
    .done = [](void*, wl_output*) {},
    .scale = [](void*, wl_output*, int) {},
    .name = [](void* data, wl_output*,
               const char* name) { static_cast<ScreenOutput*>(data)->name = name; },
    .description = [](void*, wl_output*, const char*) {},
};

class WaylandDisplay : public Display {
public:
    explicit WaylandDisplay(WaylandHandle display)
        : display_(std::move(display)), registry_(wl_display_get_registry(display_.get())) {
        static constexpr wl_registry_listener listener{on_added, on_removed};
        wl_registry_add_listener(registry_.get(), &listener, this);
    }

    int fd() const override { return wl_display_get_fd(display_.get()); }

    std::optional<std::vector<ScreenOutput>> read_outputs() override {
        // An output that one round trip announces describes itself in the next.
        for (has_new_output_ = true; std::exchange(has_new_output_, false);)
            if (wl_display_roundtrip(display_.get()) < 0)
                return std::nullopt;
        std::vector<ScreenOutput> outputs;
        outputs.reserve(outputs_.size());
        for (const auto& [id, bound] : outputs_)
            outputs.push_back(bound.output);
        return outputs;
    }

private:
    struct BoundOutput {
        Handle<wl_output, wl_output_destroy> proxy;
        ScreenOutput output;
    };

    static void on_added(void* data, wl_registry* registry, std::uint32_t id, const char* interface,
                         std::uint32_t version) {
        if (std::string_view(interface) != wl_output_interface.name)
            return;
        auto& self = *static_cast<WaylandDisplay*>(data);
        BoundOutput& bound = self.outputs_[id];
        bound.proxy.reset(static_cast<wl_output*>(
            wl_registry_bind(registry, id, &wl_output_interface,
                             std::min<std::uint32_t>(version, WL_OUTPUT_NAME_SINCE_VERSION))));
        wl_output_add_listener(bound.proxy.get(), &output_listener, &bound.output);
        self.has_new_output_ = true;
    }

    static void on_removed(void* data, wl_registry*, std::uint32_t id) {
        static_cast<WaylandDisplay*>(data)->outputs_.erase(id);
    }

    WaylandHandle display_;
    Handle<wl_registry, wl_registry_destroy> registry_;
    std::map<std::uint32_t, BoundOutput> outputs_;
    bool has_new_output_ = false;
};

} // namespace

std::unique_ptr<Display> connect_to_wayland() {
    // It would complain of a missing XDG_RUNTIME_DIR, which is no fault under X11.
    wl_log_set_handler_client([](const char*, va_list) {});
    WaylandHandle display(wl_display_connect(nullptr));
    return display ? std::make_unique<WaylandDisplay>(std::move(display)) : nullptr;
}

} // namespace gestured::ctl
