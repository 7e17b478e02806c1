#include "backends/vulkan/instance.h"

enum { MAX_PHYSICAL_DEVICES = 32, MAX_QUEUE_FAMILIES = 16 };

static VKAPI_ATTR VkBool32 VKAPI_CALL
keep_message(G_GNUC_UNUSED VkDebugUtilsMessageSeverityFlagBitsEXT severity,
             G_GNUC_UNUSED VkDebugUtilsMessageTypeFlagsEXT type,
             const VkDebugUtilsMessengerCallbackDataEXT *message, void *data)
{
    VulkanInstance *instance = data;
    if (!instance->message)
        instance->message = g_strdup(message->pMessage);
    return VK_FALSE;
}

static void create_messenger(VulkanInstance *instance)
{
    VkDebugUtilsMessengerCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, // a hint on speed is no fault
        .pfnUserCallback = keep_message,
        .pUserData = instance,
    };
    ((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        instance->handle, "vkCreateDebugUtilsMessengerEXT"))(instance->handle, &info, NULL,
                                                             &instance->messenger);
}

bool vulkan_instance_open(VulkanInstance *instance, bool validate, GError **error)
{
    *instance = (VulkanInstance){.version = VK_API_VERSION_1_0};
    vkEnumerateInstanceVersion(&instance->version);
    instance->version = MIN(instance->version, VK_API_VERSION_1_2);

    VkValidationFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){
                VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT},
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &features : NULL,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pApplicationName = "gpgpu-bench",
                                                 .apiVersion = instance->version},
        .enabledLayerCount = validate ? 1 : 0,
        .ppEnabledLayerNames = (const char *[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = validate ? 2 : 0,
        .ppEnabledExtensionNames = (const char *[]){VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                                    VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME},
    };
    VkResult result = vkCreateInstance(&info, NULL, &instance->handle);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        backend_fail(error, BACKEND_ERROR_API,
                     "--validate needs Vulkan's validation layer (Debian: "
                     "vulkan-validationlayers)");
    else if (result != VK_SUCCESS)
        backend_fail(error, BACKEND_ERROR_NO_DEVICE, "%s", api_no_driver[API_VULKAN]);
    else if (validate)
        create_messenger(instance);
    return result == VK_SUCCESS;
}

void vulkan_instance_close(VulkanInstance *instance)
{
    if (instance->messenger)
        ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
            instance->handle, "vkDestroyDebugUtilsMessengerEXT"))(instance->handle,
                                                                  instance->messenger, NULL);
    if (instance->handle)
        vkDestroyInstance(instance->handle, NULL);
    g_free(instance->message);
}

static DeviceKind kind_of(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return DEVICE_DISCRETE;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
        return DEVICE_INTEGRATED;
    case VK_PHYSICAL_DEVICE_TYPE_CPU:
        return DEVICE_SOFTWARE;
    default:
        return DEVICE_HARDWARE;
    }
}

static void describe(const VulkanInstance *instance, VkPhysicalDevice physical, DeviceInfo *info)
{
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceIDProperties ids = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &ids};
    const VkPhysicalDeviceProperties *basic = &all.properties;
    vkGetPhysicalDeviceProperties(physical, &all.properties);

    uint32_t version = MIN(instance->version, basic->apiVersion);
    if (version >= VK_API_VERSION_1_1) {
        ids.pNext = version >= VK_API_VERSION_1_2 ? &driver : NULL;
        vkGetPhysicalDeviceProperties2(physical, &all);
        device_set_uuid(info, ids.deviceUUID);
    }
    if (!driver.driverName[0])
        g_snprintf(driver.driverName, sizeof driver.driverName, "driver 0x%X",
                   basic->driverVersion);

    info->kind = kind_of(basic->deviceType);
    g_strlcpy(info->name, basic->deviceName, sizeof info->name);
    g_snprintf(info->driver, sizeof info->driver, "Vulkan %u.%u %s %s",
               VK_API_VERSION_MAJOR(basic->apiVersion), VK_API_VERSION_MINOR(basic->apiVersion),
               driver.driverName, driver.driverInfo);
    g_strchomp(info->driver);
}

VkPhysicalDevice vulkan_physical_device(const VulkanInstance *instance, unsigned index,
                                        DeviceInfo *info, VulkanFamily *family)
{
    VkPhysicalDevice devices[MAX_PHYSICAL_DEVICES];
    uint32_t count = MAX_PHYSICAL_DEVICES;
    if (vkEnumeratePhysicalDevices(instance->handle, &count, devices) < 0 || index >= count)
        return NULL;

    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(devices[index], &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
            *info = (DeviceInfo){.index = index};
            *family = (VulkanFamily){.index = i, .timestamp_bits = families[i].timestampValidBits};
            describe(instance, devices[index], info);
            return devices[index];
        }
    }
    return NULL;
}

void vulkan_enumerate(GArray *devices)
{
    VulkanInstance instance;
    uint32_t count = 0;
    if (vulkan_instance_open(&instance, false, NULL))
        vkEnumeratePhysicalDevices(instance.handle, &count, NULL);
    for (unsigned index = 0; index < count; index++) {
        DeviceInfo info;
        VulkanFamily family;
        if (vulkan_physical_device(&instance, index, &info, &family))
            g_array_append_val(devices, info);
    }
    vulkan_instance_close(&instance);
}
