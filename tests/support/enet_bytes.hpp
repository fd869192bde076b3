#pragma once

#include <cstdint>
#include <initializer_list>

#include "protocol/bytes.hpp"

// ENet 1.3's datagrams, written out by hand so that tests can make ones that ENet never would.
namespace muster::test::enet_bytes {

inline Bytes u16(std::size_t value) {
  return {static_cast<char>(value >> 8U), static_cast<char>(value)};
}

inline Bytes u32(std::size_t value) {
  return u16(value >> 16U) + u16(value);
}

// The slot, under the flags and the session number.
inline Bytes header(std::uint16_t slot) {
  return u16(slot);
}

inline Bytes command(int kind, int channel, std::uint16_t sequence) {
  return Bytes{static_cast<char>(kind), static_cast<char>(channel)} + u16(sequence);
}

inline Bytes ping() {
  return command(0x85, 0xFF, 1);
}

inline Bytes reliable(std::uint16_t sequence, const Bytes& data, int channel = 0) {
  return command(0x86, channel, sequence) + u16(data.size()) + data;
}

inline Bytes unsequenced(const Bytes& data, int channel = 1) {
  return command(0x49, channel, 0) + u16(1) + u16(data.size()) + data;
}

// The first byte of a packet that claims a million fragments.
inline Bytes fragment(int kind = 0x88) {
  return command(kind, 0, 1) + u16(1) + u16(1) + u32(1'000'000) + u32(0) + u32(1000) + u32(0) + "x";
}

// A whole datagram.
inline Bytes connect(std::uint32_t id, std::uint32_t cookie) {
  Bytes datagram = header(0x8FFF) + u16(0) + command(0x82, 0xFF, 1) + u16(0) + "\xFF\xFF";
  // MTU, window, channels, two bandwidths and the throttle's three numbers.
  for (const unsigned field : {1200U, 65536U, 2U, 0U, 0U, 5000U, 2U, 2U}) datagram += u32(field);
  return datagram + Bytes(view_of(&id, sizeof id)) + u32(cookie);
}

}  // namespace muster::test::enet_bytes
