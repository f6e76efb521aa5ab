#include "client/gesturectl/files/json_edit.hpp"
#include "client/gesturectl/files/output_file.hpp"
#include "client/gesturectl/files/recording_file.hpp"
#include "client/gesturectl/panels/corner_fit.hpp"
#include "client/gesturectl/panels/device_entry.hpp"
#include "client/gesturectl/panels/live_device.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "daemon/engine/recordings/scanner.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <poll.h>

namespace gestured::ctl {
namespace {

/// A panel, and where its corners were touched.
struct TouchedPanel {
    Description description;
    std::optional<Millimetres> display;
    CornerTouches touches;
};

void ask_for_next(const CornerSurvey& survey) {
    if (!survey.is_complete())
        note(fmt::format("touch the very {} corner of the picture, as you see it",
                         corner_names[survey.count()]));
}

TouchedPanel touch_device(const std::optional<std::string>& wanted) {
    LiveDevice device(wanted);
    note("calibrating " + quote(device.description.identity.name));
    CornerSurvey survey(surface_of(device.description));
    for (const RawEvent& event : device.node->current_state())
        survey.feed(event);
    ask_for_next(survey);
    while (!survey.is_complete()) {
        pollfd input{device.node->fd(), POLLIN, 0};
        poll(&input, 1, -1);
        for (const RawEvent& event : device.node->read())
            if (survey.feed(event))
                ask_for_next(survey);
    }
    return {device.description, device.display, survey.touches()};
}

TouchedPanel read_touches(const std::string& path, const std::optional<std::string>& wanted) {
    RecordingFile recording(path, wanted);
    const Description& description = recording.read_description();
    CornerSurvey survey(surface_of(description));
    ask_for_next(survey);
    while (!survey.is_complete()) {
        const RawEvent* event = recording.next([] {});
        if (!event)
            throw InvalidInput("{} ends before the fourth corner", recording.file().name());
        if (survey.feed(*event))
            ask_for_next(survey);
    }
    return {description, std::nullopt, survey.touches()};
}

/// For the entry, when the picture has not been measured. It is the size of the declared ranges,
/// which only the kernel's is already: the others are of the part that was taken for the picture.
Millimetres best_size(const TouchedPanel& panel, const CornerFit& fit, const DeviceConfig& old) {
    Surface surface = surface_of(panel.description);
    if (const PanelSize size = choose_size(surface, old.size, {});
        size.source == SizeSource::kernel)
        return size.size;
    if (fit.ranges_exchanged)
        std::swap(surface.x, surface.y);
    const auto [size, source] = choose_size(surface, old.size, panel.display);
    if (source == SizeSource::assumed)
        note("the size is a guess; measure the picture and give --size WxH");
    const Calibration earlier =
        old.calibration.value_or(panel.description.calibration.value_or(Calibration{}));
    const Millimetres before = panel_size_for({1, 1}, old.size ? earlier : Calibration{});
    const Millimetres after = panel_size_for({1, 1}, fit.calibration);
    return {size.x * after.x / before.x, size.y * after.y / before.y};
}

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
            "Find how a touchscreen lies on its picture, from four touches",
            {live_device_argument(device_),
             {"--size", &size_, "The picture's size in millimetres, as you see it", "WxH"},
             {"--from", &from_, "Take the touches from a recording; - is standard input", "FILE"},
             {"--write", &write_, "Put the entry into the configuration, and print a udev rule"},
             {"--config", &config_, "With --write, change this configuration file", "FILE"},
             {"--json", &json_, "Print the entry with no advice"}},
            "sudo gesturectl calibrate\n"
            "sudo gesturectl calibrate --size 154x86 --write\n"
            "ssh root@kiosk gesturectl record - | gesturectl calibrate --from -"};
    }

    int run(const Globals&) override {
        if (config_ && (!write_ || config_ == "-"))
            throw UsageError("--config names the file that --write changes");
        if (size_)
            picture_ = parse_screen_size(*size_);
        if (write_)
            write_entry(config_.value_or(default_config_path));
        else
            print_entry();
        return 0;
    }

private:
    TouchedPanel touch() const {
        return from_ ? read_touches(*from_, device_) : touch_device(device_);
    }

    DeviceEntry entry_for(const TouchedPanel& panel, const DeviceConfig& old) const {
        const CornerFit fit = fit_corners(panel.touches, surface_of(panel.description),
                                          panel.description.calibration.value_or(Calibration{}));
        const Millimetres size =
            picture_ ? panel_size_for(*picture_, fit.whole()) : best_size(panel, fit, old);
        if (std::min(size.x, size.y) < min_side_mm || std::max(size.x, size.y) > max_side_mm)
            throw InvalidInput("the declared ranges would be {:.0f} x {:.0f} mm; correct them with "
                               "EVDEV_ABS_ in udev's hwdb, and try again",
                               size.x, size.y);
        return {.size = size, .calibration = fit.calibration, .rotation = fit.rotation};
    }

    void print_entry() const {
        const TouchedPanel panel = touch();
        DeviceEntry entry = entry_for(panel, {});
        if (entry.calibration == panel.description.calibration.value_or(Calibration{}))
            entry.calibration.reset();
        if (!json_)
            note(fmt::format("put this in \"devices\" in {}, as --write does, then run 'systemctl "
                             "reload gestured'",
                             default_config_path));
        print(device_entry_json(panel.description.identity.name, entry) + '\n');
    }

    /// The entry always has a calibration, or the rule's matrix would be turned a second time.
    void write_entry(const std::string& path) const {
        // Nobody should touch four corners only to hear that the file is bad.
        parse_config(read_or_empty(path));
        make_folder_for(path);
        OutputFile file(path, OutputFile::Replaces::anything, OutputFile::Readers::everyone);

        const TouchedPanel panel = touch();
        const DeviceIdentity& device = panel.description.identity;
        file.lock();
        const JsonFile old = read_or_empty(path);
        const DeviceEntry entry = entry_for(panel, parse_config(old).for_device(device));
        const JsonFile changed(path + " as it would be", with_device_entry(old, device, entry));
        parse_config(changed);
        file.write(changed.text());
        file.commit();

        const std::string rule =
            udev_rule(device.name, turned(*entry.calibration, *entry.rotation));
        note(fmt::format("wrote {}; apply it with 'sudo systemctl reload gestured'", path));
        note("if the desktop's touches are wrong too, put this line in "
             "/etc/udev/rules.d/99-touchscreen.rules and restart" +
             (json_ ? ": " + rule : ""));
        print((json_ ? device_entry_json(device.name, entry) : rule) + '\n');
    }

    std::optional<std::string> device_;
    std::optional<std::string> size_;
    std::optional<std::string> from_;
    std::optional<std::string> config_;
    bool write_ = false;
    bool json_ = false;
    std::optional<Millimetres> picture_;
};

const Offered<CalibrateVerb> calibrate_verb;

} // namespace
} // namespace gestured::ctl
