#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

// The numbers that both ends of a link must agree on. docs/protocol.md says what happens past each.
namespace muster::protocol {

inline constexpr std::uint32_t version = 1;
inline constexpr std::uint16_t default_port = 27420;

inline constexpr std::size_t kib = 1024;
inline constexpr std::size_t mib = kib * kib;

// Passes VPNs and tunnels, which commonly carry 1,232.
inline constexpr std::size_t max_udp_payload = 1200;
// ENet fragments anything above its MTU less 28.
inline constexpr std::size_t max_packet_bytes = max_udp_payload - 28;
// A packet, less the seal and the largest datagram fields around the segment.
inline constexpr std::size_t max_segment_bytes = 1100;

inline constexpr std::size_t max_handshake_bytes = 8 * kib;
inline constexpr std::size_t max_message_bytes = 64 * kib;
// A list of rooms is longer than anything that a client has to say.
inline constexpr std::size_t max_server_message_bytes = 128 * kib;
inline constexpr std::size_t max_bulk_bytes = 128 * mib;
// Of one launch.
inline constexpr std::size_t max_content_files = 256;
inline constexpr std::size_t max_content_bytes = 128 * mib;

inline constexpr std::size_t max_seats = 32;
inline constexpr std::size_t max_name_bytes = 64;
inline constexpr std::size_t max_chat_bytes = 500;
inline constexpr std::size_t max_password_bytes = 128;
inline constexpr std::size_t max_seat_data_bytes = kib;

// A room's state holds all three.
inline constexpr std::size_t max_settings_bytes = 32 * kib;
inline constexpr std::size_t max_briefing_bytes = 32 * kib;
inline constexpr std::size_t max_career_details_bytes = 40 * kib;
// It has to fit in a message.
inline constexpr std::size_t max_career_file_bytes = 60 * kib;

inline constexpr std::size_t max_order_bytes = 64 * kib;
inline constexpr std::size_t order_window_bytes = 256 * kib;
inline constexpr std::size_t max_frame_bytes = 4 * mib;
inline constexpr std::size_t frame_window_bytes = 8 * mib;

// Of a relayed game, or a module's.
inline constexpr std::uint32_t least_tick_us = 8'000;
inline constexpr std::uint32_t max_tick_us = 200'000;
inline constexpr std::chrono::seconds max_checksum_interval{5};
inline constexpr std::size_t max_game_settings_bytes = 8 * kib;
inline constexpr std::size_t max_content_hash_bytes = 64;
inline constexpr std::size_t max_input_bytes = kib;
inline constexpr std::size_t max_outcome_bytes = 4 * kib;
inline constexpr std::size_t max_checksums_per_report = 256;
// Packed. Unpacked, each may be four times as large.
inline constexpr std::size_t max_save_bytes = 16 * mib;
inline constexpr std::size_t max_dump_bytes = 4 * mib;

// Each seat's budget, where a room's options give none.
inline constexpr std::uint32_t default_pauses = 3;
inline constexpr std::uint32_t default_pause_seconds = 120;

// Of a record feed.
inline constexpr std::uint32_t ticks_per_update = 3;

inline constexpr std::uint32_t max_watcher_delay_s = 900;
inline constexpr std::uint32_t least_watcher_delay_under_fog_s = 120;

inline constexpr std::chrono::milliseconds keep_alive_interval{250};

}  // namespace muster::protocol
