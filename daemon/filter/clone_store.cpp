#include "daemon/filter/clone_store.hpp"

#include "daemon/engine/recordings/formats.hpp"

#include <fmt/ranges.h>
#include <systemd/sd-daemon.h>

namespace gestured::filter {

CloneStore::CloneStore() {
    Handle<char*, std::free> names;
    const int count = sd_listen_fds_with_names(/*unset_environment=*/true, Out(names));
    for (int i = 0; i < count; ++i) {
        const Handle<char, std::free> name(names.get()[i]);
        inherited_[name.get()] = Fd(SD_LISTEN_FDS_START + i);
    }
}

std::string CloneStore::name_for(const ListedDevice& panel, const Description& clone) {
    std::string facts = fmt::format("{} {} {} {}", panel.syspath, panel.output, clone.seat,
                                    clone.calibration.value_or(Calibration{}).matrix);
    append_evemu(facts, clone);
    return fmt::format("clone-{:x}", std::hash<std::string>{}(facts));
}

Fd CloneStore::take(const std::string& name) {
    auto entry = inherited_.extract(name);
    return entry ? std::move(entry.mapped()) : Fd();
}

void CloneStore::drop_rest() {
    for (const auto& [name, fd] : std::exchange(inherited_, {}))
        drop(name);
}

void CloneStore::keep(const std::string& name, int fd) {
    sd_pid_notify_with_fds(0, 0, fmt::format("FDSTORE=1\nFDPOLL=0\nFDNAME={}", name).c_str(), &fd,
                           1);
}

void CloneStore::drop(const std::string& name) {
    sd_notify(0, fmt::format("FDSTOREREMOVE=1\nFDNAME={}", name).c_str());
}

} // namespace gestured::filter
