#include "client/gesturectl/outputs/display.hpp"
#include "protocol/base/handle.hpp"

#include <xcb/randr.h>

#include <bit>
#include <cstdlib>
#include <span>

namespace gestured::ctl {
namespace {

using XcbHandle = Handle<xcb_connection_t, xcb_disconnect>;

template <typename Reply>
Handle<Reply, free> owned(Reply* reply) {
    return Handle<Reply, free>(reply);
}

class X11Display : public Display {
public:
    X11Display(XcbHandle connection, int screen) : connection_(std::move(connection)) {
        auto screens = xcb_setup_roots_iterator(xcb_get_setup(x()));
        for (; screen > 0; --screen)
            xcb_screen_next(&screens);
        root_ = screens.data->root;
        xcb_discard_reply(x(), xcb_randr_query_version(x(), 1, 3).sequence);
        xcb_randr_select_input(
            x(), root_, XCB_RANDR_NOTIFY_MASK_CRTC_CHANGE | XCB_RANDR_NOTIFY_MASK_OUTPUT_CHANGE);
    }

    int fd() const override { return xcb_get_file_descriptor(x()); }

    std::optional<std::vector<ScreenOutput>> read_outputs() override {
        drop_events();
        std::vector<ScreenOutput> outputs = query_outputs();
        // A change that came in among the replies would not make the descriptor readable again.
        while (drop_events())
            outputs = query_outputs();
        if (xcb_connection_has_error(x()))
            return std::nullopt;
        return outputs;
    }

private:
    xcb_connection_t* x() const { return connection_.get(); }

    bool drop_events() const {
        bool any = false;
        while (owned(xcb_poll_for_event(x())))
            any = true;
        return any;
    }

    std::vector<ScreenOutput> query_outputs() const {
        std::vector<ScreenOutput> outputs;
        const auto screen = owned(xcb_randr_get_screen_resources_current_reply(
            x(), xcb_randr_get_screen_resources_current(x(), root_), nullptr));
        if (screen)
            for (const xcb_randr_output_t id :
                 std::span(xcb_randr_get_screen_resources_current_outputs(screen.get()),
                           screen->num_outputs))
                if (auto output = query_output(id, screen->config_timestamp))
                    outputs.push_back(std::move(*output));
        return outputs;
    }

    /// None if it is switched off.
    std::optional<ScreenOutput> query_output(xcb_randr_output_t id, xcb_timestamp_t time) const {
        const auto output = owned(xcb_randr_get_output_info_reply(
            x(), xcb_randr_get_output_info(x(), id, time), nullptr));
        if (!output || output->crtc == XCB_NONE)
            return std::nullopt;
        const auto crtc = owned(xcb_randr_get_crtc_info_reply(
            x(), xcb_randr_get_crtc_info(x(), output->crtc, time), nullptr));
        if (!crtc)
            return std::nullopt;
        const std::span name(xcb_randr_get_output_info_name(output.get()), output->name_len);
        // One bit for each quarter turn, and reflections above them.
        const int quarters = std::countr_zero(crtc->rotation) % 4;
        return ScreenOutput{
            {name.begin(), name.end()},
            {static_cast<double>(output->mm_width), static_cast<double>(output->mm_height)},
            static_cast<Rotation>(quarters * 90)};
    }

    XcbHandle connection_;
    xcb_window_t root_ = XCB_NONE;
};

} // namespace

std::unique_ptr<Display> connect_to_x11() {
    int screen = 0;
    XcbHandle connection(xcb_connect(nullptr, &screen));
    if (xcb_connection_has_error(connection.get()))
        return nullptr;
    return std::make_unique<X11Display>(std::move(connection), screen);
}

} // namespace gestured::ctl
