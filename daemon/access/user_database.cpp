#include "daemon/access/user_database.hpp"

#include "protocol/base/error.hpp"

#include <grp.h>
#include <pwd.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <thread>

namespace gestured {
namespace {

constexpr unsigned max_threads = 16;

/// The result of getpwnam_r or its like, with the memory that it points into.
template <typename Record>
class DatabaseEntry {
public:
    /// Clears `complete` if the database cannot say whether there is one.
    DatabaseEntry(auto get, auto key, bool& complete) {
        constexpr std::size_t max_bytes = 1 << 24;
        int error = ERANGE;
        for (std::size_t bytes = 1024; error == ERANGE && bytes <= max_bytes; bytes *= 4) {
            strings_.resize(bytes);
            error = get(key, &record_, strings_.data(), bytes, &found_);
        }
        complete = complete && error == 0;
    }
    DatabaseEntry(const DatabaseEntry&) = delete;
    DatabaseEntry& operator=(const DatabaseEntry&) = delete;

    explicit operator bool() const { return found_ != nullptr; }
    const Record* operator->() const { return found_; }

private:
    Record record_{};
    std::vector<char> strings_;
    Record* found_ = nullptr;
};

bool is_member(const DatabaseEntry<passwd>& user, const DatabaseEntry<group>& wanted) {
    for (char** name = wanted->gr_mem; *name != nullptr; ++name)
        if (std::string_view(*name) == user->pw_name)
            return true;

    // A directory need not list a group's members. When the list is too short, the call says how
    // long it must be.
    int count = 256;
    std::vector<gid_t> groups(count);
    if (getgrouplist(user->pw_name, user->pw_gid, groups.data(), &count) < 0) {
        groups.resize(count);
        if (getgrouplist(user->pw_name, user->pw_gid, groups.data(), &count) < 0)
            return false;
    }
    groups.resize(count);
    return std::ranges::count(groups, wanted->gr_gid) > 0;
}

Account read_account(uid_t uid, const std::vector<std::string>& trusted_names) {
    Account account;
    const DatabaseEntry<passwd> user(getpwuid_r, uid, account.complete);
    if (user)
        account.name = user->pw_name;
    if (user && std::ranges::count(trusted_names, account.name) > 0)
        return {.name = account.name, .trusted_as = account.name};

    // A uid may have further names.
    for (const std::string& name : trusted_names)
        if (const DatabaseEntry<passwd> other(getpwnam_r, name.c_str(), account.complete);
            other && other->pw_uid == uid)
            return {.name = account.name, .trusted_as = name};

    const DatabaseEntry<group> gestures(getgrnam_r, group_name, account.complete);
    account.member = user && gestures && is_member(user, gestures);
    return account;
}

} // namespace

struct UserDatabase::Answers {
    Fd arrived{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
    std::mutex mutex;
    std::vector<std::pair<uid_t, Account>> list;

    void add(uid_t user, Account account) {
        const std::scoped_lock lock(mutex);
        list.emplace_back(user, std::move(account));
        eventfd_write(arrived.get(), 1);
    }

    std::vector<std::pair<uid_t, Account>> take() {
        const std::scoped_lock lock(mutex);
        eventfd_t count = 0;
        eventfd_read(arrived.get(), &count);
        return std::exchange(list, {});
    }
};

UserDatabase::UserDatabase(sd_event* loop, Answered answered)
    : answered_(std::move(answered)), answers_(std::make_shared<Answers>()),
      watch_(loop, answers_->arrived.get(), EPOLLIN, [this] { collect(); }) {
    // A right that is withdrawn goes ahead of the next touches.
    watch_.set_priority(SD_EVENT_PRIORITY_IMPORTANT);
}

void UserDatabase::ask(uid_t user, std::vector<std::string> trusted_names) {
    waiting_.push_back({user, std::move(trusted_names)});
    start_threads();
}

void UserDatabase::start_threads() {
    for (; !waiting_.empty() && threads_ < max_threads; ++threads_, waiting_.pop_front()) {
        try {
            std::thread([answers = answers_, question = waiting_.front()] {
                answers->add(question.user, read_account(question.user, question.trusted_names));
            }).detach();
        } catch (const std::system_error&) {
            answers_->add(waiting_.front().user, {.complete = false});
        }
    }
}

void UserDatabase::collect() {
    for (const auto& [user, account] : answers_->take()) {
        --threads_;
        answered_(user, account);
    }
    start_threads();
}

} // namespace gestured
