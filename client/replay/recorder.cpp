#include "client/replay/fed_panel.hpp"
#include "daemon/engine/recordings/formats.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/handle.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/frame.hpp"

#include <gestured/replay.hpp>

#include <fcntl.h>

namespace gestured {
namespace {

constexpr int units_per_mm = 10'000;

Description describe(Millimetres size) {
    Description panel{.identity = {.name = std::string(fed_panel_name)}, .bus = BUS_VIRTUAL};
    panel.enable_property(INPUT_PROP_DIRECT);
    const auto add_axis = [&](unsigned code, const Axis& axis) {
        panel.enable(EV_ABS, code);
        panel.set_axis(code, axis);
    };
    const auto side = [](double mm) {
        return Axis{.maximum = static_cast<int>(std::lround(mm * units_per_mm)) - 1,
                    .resolution = units_per_mm};
    };
    panel.enable(EV_SYN, EV_SYN);
    panel.enable(EV_SYN, EV_ABS);
    add_axis(ABS_MT_SLOT, {.maximum = max_slots - 1});
    add_axis(ABS_MT_TRACKING_ID, {.maximum = UINT16_MAX});
    add_axis(ABS_MT_TOOL_TYPE, {.maximum = MT_TOOL_PALM});
    add_axis(ABS_MT_POSITION_X, side(size.x));
    add_axis(ABS_MT_POSITION_Y, side(size.y));
    return panel;
}

} // namespace

class [[gnu::visibility("hidden")]] Recorder::Impl {
public:
    Impl(const std::string& path, Millimetres size)
        : failure_("cannot write " + printable(path)), size_(size),
          file_(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC,
                     S_IRUSR | S_IWUSR)) {
        check_errno(file_.get(), failure_.c_str());
        append_evemu(text_, describe(size));
        write_text();
        if (error_ != 0)
            unlink(path.c_str());
        check(-error_, failure_.c_str());
    }

    void record(Time time, Millimetres size, std::span<const FedContact> contacts) {
        if (error_ != 0)
            return;
        // A game may learn the size of its window only after it has begun to record.
        if (!std::exchange(has_frames_, true) && std::exchange(size_, size) != size) {
            std::ignore = ftruncate(file_.get(), written_ = 0);
            append_evemu(text_, describe(size));
        }
        // A game's clock may start again, and a recording's must not.
        constexpr Duration pause_at_restart = std::chrono::seconds(1);
        if (time + shift_ < latest_)
            shift_ = latest_ + pause_at_restart - time;
        latest_ = time + shift_;

        bool any_cancelled = false;
        for (const FedContact& contact : contacts) {
            put(ABS_MT_SLOT, contact.slot);
            put_change(contact);
            any_cancelled |= contact.what == Feed::cancel;
        }
        end_frame();
        // A palm is one that says so before it lifts.
        for (const FedContact& contact : contacts)
            if (contact.what == Feed::cancel) {
                put(ABS_MT_SLOT, contact.slot);
                put(ABS_MT_TRACKING_ID, -1);
                put(ABS_MT_TOOL_TYPE, MT_TOOL_FINGER);
            }
        if (any_cancelled)
            end_frame();
        write_text();
    }

    void finish() {
        if (close(file_.release()) < 0 && error_ == 0)
            error_ = errno;
        check(-error_, failure_.c_str());
    }

private:
    void put_change(const FedContact& contact) {
        switch (contact.what) {
        case Feed::down: put(ABS_MT_TRACKING_ID, ++tracking_id_); [[fallthrough]];
        case Feed::move:
            put(ABS_MT_POSITION_X, std::lround(contact.position.x * size_.x * units_per_mm));
            put(ABS_MT_POSITION_Y, std::lround(contact.position.y * size_.y * units_per_mm));
            break;
        case Feed::up: put(ABS_MT_TRACKING_ID, -1); break;
        case Feed::cancel: put(ABS_MT_TOOL_TYPE, MT_TOOL_PALM); break;
        }
    }

    void put(std::uint16_t code, long value) {
        append_evemu(text_, RawEvent{latest_, EV_ABS, code, static_cast<std::int32_t>(value)});
    }

    void end_frame() { append_evemu(text_, RawEvent{latest_, EV_SYN, SYN_REPORT}); }

    /// All of it, or else none.
    void write_text() {
        for (std::string_view rest = text_; !rest.empty() && error_ == 0;) {
            const ssize_t count = write(file_.get(), rest.data(), rest.size());
            if (count >= 0)
                rest.remove_prefix(count);
            else if (errno != EINTR)
                error_ = errno;
        }
        if (error_ == 0)
            written_ += static_cast<off_t>(text_.size());
        else
            std::ignore = ftruncate(file_.get(), written_);
        text_.clear();
    }

    std::string failure_;
    Millimetres size_;
    Fd file_;
    std::string text_;
    off_t written_ = 0;
    int error_ = 0;
    bool has_frames_ = false;
    Time latest_{};
    Duration shift_{};
    std::uint16_t tracking_id_ = 0;
};

Recorder::Recorder(Input& input, const std::string& path)
    : impl_(std::make_shared<Impl>(path, input.options().window_mm)) {
    input.watch_feed([weak = std::weak_ptr(impl_)](Time time, Millimetres size,
                                                   std::span<const FedContact> contacts) {
        if (const auto recorder = weak.lock())
            recorder->record(time, size, contacts);
    });
}

void Recorder::finish() {
    if (const auto last = std::exchange(impl_, nullptr))
        last->finish();
}

} // namespace gestured
