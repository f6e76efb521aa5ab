#include "client/gesturectl/files/recording_file.hpp"
#include "client/gesturectl/panels/device_entry.hpp"
#include "client/gesturectl/panels/live_device.hpp"
#include "client/gesturectl/panels/orientation.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "daemon/engine/evdev/decoder.hpp"
#include "daemon/engine/recordings/scanner.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <poll.h>

namespace gestured::ctl {
namespace {

/// Asks for each corner in turn, and takes the place where the first finger down lifts.
class CornerSurvey {
public:
    explicit CornerSurvey(const Description& description)
        : surface_(surface_of(description)), decoder_(surface_, {surface_, {{1, 1}}, {}}) {
        ask();
    }

    bool is_complete() const { return count_ == touches_.size(); }
    const CornerTouches& touches() const { return touches_; }

    void feed(const RawEvent& event) {
        const Decoder::Result result = decoder_.feed(event);
        if (result == Decoder::Result::frame)
            for (const Contact& contact : decoder_.frame().contacts)
                follow(contact);
        else if (result != Decoder::Result::nothing)
            finger_.reset();
    }

private:
    void ask() const {
        if (!is_complete())
            note(fmt::format("touch the {} corner of the picture, as you see it",
                             corner_names[count_]));
    }

    void follow(const Contact& contact) {
        if (!finger_ && contact.change == Contact::Change::landed)
            finger_ = contact;
        if (!finger_ || finger_->slot != contact.slot)
            return;
        if (contact.change == Contact::Change::lifted)
            take({finger_->position.x, finger_->position.y});
        if (contact.change == Contact::Change::lifted ||
            contact.change == Contact::Change::rejected)
            finger_.reset();
        else
            finger_ = contact;
    }

    void take(CornerTouches::value_type place) {
        constexpr double bounce = 0.1;
        if (is_complete() || (count_ > 0 && length(place - touches_[count_ - 1]) < bounce))
            return;
        touches_[count_++] = place;
        ask();
    }

    Surface surface_;
    Decoder decoder_; ///< Of a panel one millimetre square, so that places run from 0 to 1
    std::optional<Contact> finger_;
    CornerTouches touches_;
    std::size_t count_ = 0;
};

Millimetres parse_screen_size(const std::string& text) {
    Scanner fields(text);
    Millimetres size;
    const auto side = [&](double& value) {
        return fields.real(value) && value >= min_side_mm && value <= max_side_mm;
    };
    if (!(side(size.x) && fields.word("x") && side(size.y) && fields.at_end()))
        throw UsageError("--size takes the width and height in millimetres, such as 294x165");
    return size;
}

class CalibrateVerb : public Verb {
public:
    Usage usage() override {
        return {
            "calibrate",
            "Find a touchscreen's rotation and mirroring, and print its configuration",
            {live_device_argument(device_),
             {"--size", &size_, "The picture's size in millimetres, as you see it", "WxH"},
             {"--from", &from_, "Take the touches from a recording; - is standard input", "FILE"},
             {"--json", &json_, "Print the entry with no advice"}},
            "sudo gesturectl calibrate\n"
            "sudo gesturectl calibrate --size 154x86\n"
            "ssh root@kiosk gesturectl record - | gesturectl calibrate --from -"};
    }

    int run(const Globals&) override {
        if (size_)
            screen_ = parse_screen_size(*size_);
        if (from_)
            calibrate_recording();
        else
            calibrate_device();
        return 0;
    }

private:
    void calibrate_device() const {
        LiveDevice device(device_);
        note("calibrating " + quote(device.description.identity.name));
        const std::vector<RawEvent> state = device.node->current_state();
        CornerSurvey survey(device.description);
        for (const RawEvent& event : state)
            survey.feed(event);
        while (!survey.is_complete()) {
            pollfd input{device.node->fd(), POLLIN, 0};
            poll(&input, 1, -1);
            for (const RawEvent& event : device.node->read())
                survey.feed(event);
        }
        print_entry(device.description, survey.touches(), device.display);
    }

    void calibrate_recording() const {
        RecordingFile recording(*from_, device_);
        const Description& description = recording.read_description();
        CornerSurvey survey(description);
        while (!survey.is_complete()) {
            const RawEvent* event = recording.next([] {});
            if (!event)
                throw InvalidInput("{} ends before the fourth corner", recording.file().name());
            survey.feed(*event);
        }
        print_entry(description, survey.touches(), std::nullopt);
    }

    void print_entry(const Description& description, const CornerTouches& touches,
                     std::optional<Millimetres> display) const {
        const Calibration from_udev = description.calibration.value_or(Calibration{});
        DeviceEntry entry = orient(touches, from_udev);
        const Calibration whole = turned(entry.calibration.value_or(from_udev), *entry.rotation);
        const PanelSize size = choose_size(
            surface_of(description),
            screen_ ? std::optional(panel_size_for(*screen_, whole)) : std::nullopt, display);
        entry.size = size.size;
        if (size.source == SizeSource::assumed)
            note("the size is a guess; measure the picture and give --size WxH");
        if (!json_)
            note(fmt::format("put this in \"devices\" in {}, then run 'systemctl reload gestured'",
                             default_config_path));
        print(device_entry_json(description.identity.name, entry) + '\n');
    }

    std::optional<std::string> device_;
    std::optional<std::string> size_;
    std::optional<std::string> from_;
    bool json_ = false;
    std::optional<Millimetres> screen_;
};

const Offered<CalibrateVerb> calibrate_verb;

} // namespace
} // namespace gestured::ctl
