#pragma once

#include "daemon/engine/evdev/filter_link.hpp"
#include "protocol/base/loop.hpp"

#include <list>

namespace gestured::filter {

/// The filter's end of one panel's socket (arbiter/channel.hpp). It never waits for a reader.
class Readers {
public:
    using OnClaims = std::function<void(std::span<const PanelClaim>)>;

    /// Only root and `daemon_user` may claim.
    Readers(sd_event* loop, const std::string& node, std::optional<uid_t> daemon_user,
            OnClaims on_claims);
    Readers(const Readers&) = delete;
    Readers& operator=(const Readers&) = delete;
    ~Readers();

    void announce_grab();
    /// One EvdevNode::read.
    void send(std::span<const RawEvent> events);

    std::span<const PanelClaim> claims() const { return claims_; }

private:
    struct Reader {
        Fd socket;
        bool may_claim = false;
        std::vector<PanelClaim> claims;
        Time next_ping{};
        std::optional<IoWatch> watch;
        std::optional<Timer> answer_due;
    };

    void accept();
    void receive(Reader& reader);
    static void put(const Reader& reader, std::span<const RawEvent> events);
    static void put(const Reader& reader, channel::Marker marker);
    static void hang_up(const Reader& reader);
    void gather_claims();

    sd_event* loop_;
    sockaddr_un address_;
    std::optional<uid_t> daemon_user_;
    OnClaims on_claims_;
    Fd listener_;
    IoWatch knock_;
    std::list<Reader> readers_;
    bool grabbed_ = false;
    bool complained_ = false;
    std::vector<PanelClaim> claims_;
};

} // namespace gestured::filter
