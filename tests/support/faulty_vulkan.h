// Linked into a test, this stands between the backend and a sound Vulkan driver. It shows the
// faults and the kinds of memory that hardware has, and notes what it was asked to do.
#pragma once

#include <stdbool.h>
#include <vulkan/vulkan.h>

typedef struct {
    bool no_query_pool, silent_timer;
    // Claims statistics, and fails the query of this number, from 1. A higher one never comes.
    unsigned failing_statistics_query;
    // If not 0, the device is discrete, with this much memory. The host sees two other types: first
    // a write-combined one, then a cached one that is not coherent.
    VkDeviceSize card_bytes;

    unsigned host_barriers, indirect_barriers, workgroups, flushes, invalidations;
    VkMemoryPropertyFlags last_memory;
} FaultyVulkan;

extern FaultyVulkan faulty_vulkan;
