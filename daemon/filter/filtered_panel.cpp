#include "daemon/filter/filtered_panel.hpp"

#include "daemon/filter/inheritance.hpp"
#include "protocol/base/error.hpp"
#include "protocol/base/log.hpp"
#include "protocol/base/text.hpp"

#include <sys/ioctl.h>

namespace gestured::filter {
namespace {

/// From udev's word of the clone until the desktop has opened it.
constexpr Duration opening_time = std::chrono::milliseconds(300);
/// Protocol A has no state to ask for, but it repeats its contacts more often than this.
constexpr Duration quiet_time = std::chrono::milliseconds(100);

Description describe(udev* context, const ListedDevice& entry, const EvdevNode& node) {
    check_opened(context, node.fd(), entry.syspath);
    Description description = entry.description;
    node.describe(description);
    return description;
}

bool is_touched(std::span<const RawEvent> state) {
    return std::ranges::any_of(state, [](const RawEvent& event) {
        return (event.type == EV_KEY && event.value != 0) ||
               (event.is(EV_ABS, ABS_MT_TRACKING_ID) && event.value >= 0);
    });
}

} // namespace

void FilteredPanel::guarded(auto work) {
    try {
        work();
        hold_ends_.set(relay_ ? relay_->deadline() : std::nullopt);
    } catch (const std::runtime_error& error) {
        on_failure_(error);
        readable_.reset();
    }
}

FilteredPanel::FilteredPanel(Context& context, const Surroundings& surroundings,
                             std::function<void(const std::exception&)> on_failure)
    : context_(context), on_failure_(std::move(on_failure)),
      readers_(context.loop.get(), surroundings.entry.description.node, context.daemon_user,
               [this](std::span<const PanelClaim> claims) {
                   guarded([&] {
                       catch_up();
                       if (relay_)
                           relay_->set_claims(monotonic_now(), claims);
                   });
               }),
      node_(surroundings.entry.description.node),
      description_(describe(context.udev.get(), surroundings.entry, node_)),
      clone_description_(clone_of(description_, surroundings.config.filter)),
      clone_name_(CloneStore::name_for(surroundings.entry, clone_description_)),
      clone_(find_or_make_clone(surroundings)),
      pointer_(context.loop.get(), context.uinput, description_,
               pointer_phys(context.udev.get(), surroundings.entry)),
      setup_(setup_for(surroundings)),
      readable_(std::in_place, context.loop, node_.fd(), [this] { guarded([&] { read(); }); }),
      grab_due_(context.loop.get(), [this] { guarded([&] { try_to_grab(); }); }),
      hold_ends_(context.loop.get(), [this] { guarded([&] { catch_up(); }); }) {
    configure(surroundings);
    if (announced_) {
        // This lifts the fingers that the last process left on the clone.
        const Relay lifting(*this, clone_description_, setup_, node_.current_state());
        grab_due_.set(monotonic_now() + quiet_time);
    }
}

VirtualDevice FilteredPanel::find_or_make_clone(const Surroundings& surroundings) {
    surface_of(clone_description_);
    if (Fd stored = context_.store.take(clone_name_)) {
        announced_ = true;
        return VirtualDevice(std::move(stored));
    }
    return {context_.uinput, clone_description_,
            clone_phys(context_.udev.get(), surroundings.entry)};
}

FilteredPanel::~FilteredPanel() {
    try {
        if (relay_)
            relay_->retract_all(monotonic_now());
        if (!leave_stored_)
            CloneStore::drop(clone_name_);
    } catch (const std::exception& error) {
        log_line(LOG_WARNING, error.what());
    }
}

Relay::Setup FilteredPanel::setup_for(const Surroundings& surroundings) const {
    const DeviceConfig& config = surroundings.config;
    const Surface surface = surface_of(description_);
    const std::optional<Millimetres> display =
        display_size_for({surroundings.entry.output, description_.bus, surroundings.is_only_panel},
                         surroundings.displays);
    return {Geometry(surface, choose_size(surface, config.size, display),
                     calibration_for(description_, config)),
            config.settings, config.filter};
}

bool FilteredPanel::configure(const Surroundings& surroundings) {
    // Through another descriptor, since describing a device drops its waiting key events.
    const Description latest = describe(context_.udev.get(), surroundings.entry,
                                        EvdevNode(surroundings.entry.description.node));
    if (CloneStore::name_for(surroundings.entry, clone_of(latest, surroundings.config.filter)) !=
        clone_name_)
        return false;
    setup_ = setup_for(surroundings);
    pointer_.blanking().watch(surroundings.displays, surroundings.entry.output);
    pointer_.keep_for_clicks(setup_.config.right_click);
    if (relay_)
        guarded([&] {
            catch_up();
            relay_->configure(monotonic_now(), setup_);
        });
    return true;
}

void FilteredPanel::device_added(udev_device* device) {
    guarded([&] {
        if (announced_ || !std::string_view(udev_device_get_syspath(device))
                               .starts_with("/sys/devices/virtual/input/" + clone_.sysname() + '/'))
            return;
        if (!has_inherited(device))
            throw std::runtime_error(
                "udev did not give its clone the panel's calibration and seat; "
                "install 99-gestured-filter.rules");
        announced_ = true;
        CloneStore::keep(clone_name_, clone_.fd());
        grab_due_.set(monotonic_now() + opening_time);
    });
}

void FilteredPanel::read() {
    if (relay_)
        relay_once();
    else if (!node_.read().empty() && announced_)
        grab_due_.set(
            std::max(grab_due_.deadline().value_or(Time()), monotonic_now() + quiet_time));
}

void FilteredPanel::relay_once() {
    const std::span<const RawEvent> events = node_.read();
    if (events.empty())
        return;
    const bool whole = relay_->feed(events);
    readers_.send(events);
    if (!whole)
        relay_->restore(node_.current_state());
}

/// A lift or a third finger that is waiting in the kernel may have come before the deadline.
void FilteredPanel::catch_up() {
    constexpr int fair_share = 32;
    if (!relay_)
        return;
    const Time now = monotonic_now();
    int reads = 0;
    do
        relay_once();
    while (node_.may_have_more() && ++reads < fair_share);
    relay_->advance(now);
}

void FilteredPanel::try_to_grab() {
    const std::vector<RawEvent> state = node_.current_state();
    if (is_touched(state))
        return;
    if (ioctl(node_.fd(), EVIOCGRAB, 1) < 0) {
        if (errno == EBUSY)
            throw std::runtime_error("another program has grabbed it");
        check(-errno, "cannot grab it");
    }
    if (!node_.read().empty()) {
        // The desktop has seen a finger land meanwhile, and must see it lift.
        check_errno(ioctl(node_.fd(), EVIOCGRAB, 0), "cannot let go of it");
        grab_due_.set(monotonic_now() + quiet_time);
        return;
    }
    Relay::Desktop& desktop = *this;
    relay_.emplace(desktop, clone_description_, setup_, state);
    relay_->set_claims(monotonic_now(), readers_.claims());
    readers_.announce_grab();
    log_line(LOG_INFO,
             fmt::format("Filtering {}: {}{}", description_.node, quote(description_.identity.name),
                         has_keys(description_) ? "; any keys that it has are off meanwhile" : ""));
}

} // namespace gestured::filter
