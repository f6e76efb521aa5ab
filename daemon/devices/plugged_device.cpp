#include "daemon/devices/plugged_device.hpp"

#include "protocol/base/error.hpp"
#include "protocol/base/text.hpp"

#include <syslog.h>

namespace gestured {
namespace {

constexpr int reports_a_minute = 5;
constexpr Duration first_retry = std::chrono::milliseconds(125);
constexpr int most_doublings = 8; // 32 s

} // namespace

void Reports::operator()(int priority, std::string_view message) {
    if (const Time now = monotonic_now(); now >= period_ends_) {
        period_ends_ = now + std::chrono::minutes(1);
        count_ = 0;
    }
    if (count_ == reports_a_minute)
        return;
    const bool last = ++count_ == reports_a_minute;
    observer_.report(priority, fmt::format("{}{}", message,
                                           last ? " (no more of this for up to a minute)" : ""));
}

PluggedDevice::PluggedDevice(HardwareContext& context, ListedDevice entry)
    : context_(context), report_(context.observer),
      retry_(context.loop.get(), [this] { update(); }),
      soon_(context.loop.get(), [this] { update(); }) {
    replace(std::move(entry));
}

void PluggedDevice::replace(ListedDevice entry) {
    if (entry.bad_calibration && !entry_.bad_calibration)
        report_(LOG_WARNING,
                fmt::format("Ignoring LIBINPUT_CALIBRATION_MATRIX of {}: it must be six numbers "
                            "that map the panel onto a screen",
                            quote(entry.description.identity.name)));
    entry_ = std::move(entry);
    failures_ = 0;
    retry_.set(std::nullopt);
}

void PluggedDevice::update() {
    try {
        apply(/*may_open=*/!retry_.deadline());
    } catch (const DeviceError& error) {
        fail(error);
    } catch (const InvalidInput& error) {
        close();
        failure_ = {.cause = error.what(),
                    .fix = "report it, with the output of 'sudo evemu-describe'; until then, give "
                           "it \"ignore\": true in the configuration"};
        if (std::exchange(last_complaint_, error.what()) != error.what())
            report_(LOG_WARNING,
                    fmt::format("Not using {}: {}", entry_.description.node, error.what()));
    }
}

void PluggedDevice::open_node() {
    node_.emplace(entry_.description.node);
    check_opened(context_.udev.get(), node_->fd(), entry_.syspath);
    opened_ = monotonic_now();
    failure_.reset();
}

void PluggedDevice::inspect(Inspection& inspection) {
    const Description& description = entry_.description;
    inspection.present.push_back(description.identity);
    const bool touchscreen = entry_.kind == DeviceKind::touchscreen;
    if (failure_ && !context_.config.for_device(description.identity).ignore &&
        (touchscreen || context_.demand.touchpads))
        inspection.problems.push_back(
            {"unusable-device", touchscreen,
             fmt::format("{} cannot be used: {}", quote(description.identity.name),
                         failure_->cause),
             failure_->fix});
}

void PluggedDevice::update_soon() {
    soon_.set(Time());
}

void PluggedDevice::fail(const DeviceError& error) {
    close();
    // One that opens only to fail at once has not recovered.
    if (const auto opened = std::exchange(opened_, {});
        opened && monotonic_now() - *opened >= first_retry) {
        failures_ = 0;
        last_complaint_.clear();
    }
    retry_.set(monotonic_now() + first_retry * (1 << failures_));
    failures_ = std::min(failures_ + 1, most_doublings);

    const bool denied = error.code() == std::errc::permission_denied;
    failure_ = {.cause = error.what(),
                .fix = denied
                           ? fmt::format("its node must be readable by the group input: remove "
                                         "any udev rule that changes that, and run 'sudo udevadm "
                                         "trigger --action=add {}'",
                                         entry_.description.node)
                           : "see what 'sudo dmesg' says of it, and plug it in again"};

    // An unplug looks like this until udev says so.
    const bool vanished = error.code() == std::errc::no_such_device ||
                          error.code() == std::errc::no_such_file_or_directory;
    if ((vanished && failures_ < most_doublings / 2) ||
        std::exchange(last_complaint_, error.what()) == error.what())
        return;
    report_(LOG_WARNING,
            fmt::format("{}: {}{}; trying again", quote(entry_.description.identity.name),
                        error.what(), denied ? " (it takes the group input)" : ""));
}

} // namespace gestured
