#include "daemon/access/access_policy.hpp"

#include <grp.h>
#include <pwd.h>

#include <fmt/format.h>

#include <algorithm>

namespace gestured {
namespace {

constexpr const char* group_name = "gestures";

bool is_named(uid_t user, const std::string& name) {
    const passwd* entry = getpwnam(name.c_str());
    return entry != nullptr && entry->pw_uid == user;
}

bool is_member(uid_t user) {
    const group* gestures = getgrnam(group_name);
    if (gestures == nullptr)
        return false;
    const gid_t wanted = gestures->gr_gid;
    const passwd* entry = getpwuid(user);
    if (entry == nullptr)
        return false;

    const std::string name = entry->pw_name;
    const gid_t primary = entry->pw_gid;
    std::vector<gid_t> groups(32);
    // When the list is too short, the call says how long it must be.
    int count = static_cast<int>(groups.size());
    if (getgrouplist(name.c_str(), primary, groups.data(), &count) < 0) {
        groups.resize(count);
        if (getgrouplist(name.c_str(), primary, groups.data(), &count) < 0)
            return false;
    }
    groups.resize(count);
    return std::ranges::find(groups, wanted) != groups.end();
}

std::string name_of_user(uid_t user) {
    const passwd* entry = getpwuid(user);
    return entry != nullptr ? entry->pw_name : "USER";
}

} // namespace

void AccessPolicy::guard(sd_bus* system_bus, std::function<void()> on_change) {
    seats_.emplace(system_bus, [this, on_change = std::move(on_change)] {
        forget_memberships();
        on_change();
    });
}

Access AccessPolicy::look_up(uid_t user) {
    const auto is_user = [&](const std::string& name) { return is_named(user, name); };
    if (!seats_ || user == 0 || std::ranges::any_of(trusted_users_, is_user))
        return known_users_[user] = Access::trusted;
    return known_users_[user] = is_member(user) ? Access::member : Access::shortcuts;
}

std::optional<std::string> AccessPolicy::refusal(uid_t user, const Options& options) {
    const bool only_shortcuts = !options.positions && options.zones.empty() &&
                                options.gestures.empty() && !options.types.contains(Type::touch);
    if (look_up(user) != Access::shortcuts || only_shortcuts)
        return std::nullopt;
    return fmt::format("Touch positions, zones and thresholds are for the group {0}: run "
                       "'sudo usermod -aG {0} {1}', or ask for shortcuts alone (positions: false)",
                       group_name, name_of_user(user));
}

Suspension AccessPolicy::obstacle(uid_t user, bool wants_positions, const std::string& seat) {
    const auto known = known_users_.find(user);
    const Access access = known != known_users_.end() ? known->second : look_up(user);
    if (access == Access::trusted)
        return Suspension::none;
    if (access == Access::shortcuts && wants_positions)
        return Suspension::not_member;
    return seats_->obstacle(seat, user);
}

} // namespace gestured
