#include "recorded_cards.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <cstring>
#include <fstream>
#include <map>

#include "opencl/device.hpp"

namespace {

using test::Card;
using Platform = std::vector<Card>;

std::vector<Platform> installed;

const Card& all_cards() {
  static const Card cards =
      Card::parse(std::ifstream(EDGEMATCH_SOURCE_DIR "/tests/fixtures/cards.json")).at("cards");
  return cards;
}

template <class Value>
std::string bytes_of(const Value& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

template <class Value>
std::string encoded(const Card& value) {
  return bytes_of(value.get<Value>());
}

std::string text(const Card& value) { return value.get<std::string>() + '\0'; }

std::string topology(const Card& bus) {
  std::array<cl_uchar, 24> bytes{1};
  bytes[21] = bus.get<cl_uchar>();
  return bytes_of(bytes);
}

struct Query {
  const char* key;
  std::string (*encode)(const Card&);
};

const std::map<cl_device_info, Query> queries{
    {CL_DEVICE_NAME, {"name", text}},
    {CL_DEVICE_VENDOR, {"vendor", text}},
    {CL_DEVICE_VENDOR_ID, {"vendor_id", encoded<cl_uint>}},
    {CL_DRIVER_VERSION, {"driver", text}},
    {CL_DEVICE_OPENCL_C_VERSION, {"language", text}},
    {CL_DEVICE_MAX_COMPUTE_UNITS, {"units", encoded<cl_uint>}},
    {CL_DEVICE_GLOBAL_MEM_SIZE, {"global_bytes", encoded<cl_ulong>}},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, {"largest_buffer", encoded<cl_ulong>}},
    {CL_DEVICE_LOCAL_MEM_SIZE, {"local_bytes", encoded<cl_ulong>}},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, {"group_size", encoded<size_t>}},
    {CL_DEVICE_HOST_UNIFIED_MEMORY, {"host_memory", encoded<cl_bool>}},
    {CL_DEVICE_EXTENSIONS, {"extensions", text}},
    {0x106A, {"uuid", encoded<std::array<cl_uchar, 16>>}},
    {0x410F, {"pci", encoded<std::array<cl_uint, 4>>}},
    {0x4000, {"capability_major", encoded<cl_uint>}},
    {0x4001, {"capability_minor", encoded<cl_uint>}},
    {0x4037, {"topology_bus", topology}},
    {0x4038, {"board", text}},
    {0x4043, {"wavefront", encoded<cl_uint>}}};

cl_int answer(const std::string& bytes, size_t room, void* into, size_t* size) {
  if (into != nullptr && room < bytes.size()) return CL_INVALID_VALUE;
  if (into != nullptr) std::memcpy(into, bytes.data(), bytes.size());
  if (size != nullptr) *size = bytes.size();
  return CL_SUCCESS;
}

/// A handle is the address of what it stands for.
template <class Items, class Handle>
cl_int list(Items& items, cl_uint room, Handle* handles, cl_uint* count) {
  for (cl_uint i = 0; i < room; ++i) handles[i] = reinterpret_cast<Handle>(&items.at(i));
  if (count != nullptr) *count = items.size();
  return CL_SUCCESS;
}

}  // namespace

extern "C" cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  return list(installed, room, platforms, count);
}

extern "C" cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type /*type*/, cl_uint room,
                                 cl_device_id* devices, cl_uint* count) {
  return list(*reinterpret_cast<Platform*>(platform), room, devices, count);
}

extern "C" cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void* into,
                                    size_t* size) {
  if (name != CL_PLATFORM_NAME) return CL_INVALID_VALUE;
  return answer(text(reinterpret_cast<Platform*>(platform)->front().at("platform")), room, into, size);
}

extern "C" cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* into,
                                  size_t* size) {
  if (name == CL_DEVICE_TYPE) return answer(bytes_of<cl_device_type>(CL_DEVICE_TYPE_GPU), room, into, size);
  if (name == CL_DEVICE_AVAILABLE || name == CL_DEVICE_COMPILER_AVAILABLE)
    return answer(bytes_of<cl_bool>(CL_TRUE), room, into, size);
  const Card& card = *reinterpret_cast<Card*>(device);
  const auto query = queries.find(name);
  if (query == queries.end() || !card.contains(query->second.key)) return CL_INVALID_VALUE;
  return answer(query->second.encode(card[query->second.key]), room, into, size);
}

extern "C" cl_int clRetainDevice(cl_device_id /*device*/) { return CL_SUCCESS; }
extern "C" cl_int clReleaseDevice(cl_device_id /*device*/) { return CL_SUCCESS; }

namespace test {

std::vector<std::string> recorded_card_names() {
  std::vector<std::string> names;
  for (const auto& card : all_cards().items()) names.push_back(card.key());
  return names;
}

Card recorded_card(const std::string& name, const Card& changes) {
  Card card = all_cards().at(name);
  card.update(changes);
  return card;
}

void install_cards(std::vector<std::vector<Card>> platforms) { installed = std::move(platforms); }

edgematch::detail::Traits traits_of_card(const std::string& name) {
  install_cards({Platform(1, recorded_card(name))});
  return edgematch::detail::open_devices({.kind = edgematch::DeviceSelection::Kind::gpu}, {})
      .front()
      .traits();
}

}  // namespace test
