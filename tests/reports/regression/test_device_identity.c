#include "reports/regression/device_identity.h"

#include <criterion/criterion.h>
#include <glib.h>

enum { MAX_NAMES = 6 };

// Each row is one device, under the names that its drivers have given it.
static const char *const DEVICES[][MAX_NAMES] = {
    {"llvmpipe (LLVM 15.0.6, 256 bits)", "llvmpipe (LLVM 19.1.7, 128 bits)",
     "llvmpipe (LLVM 20.0.0git, 256 bits)"},
    {"softpipe"},
    {"AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.7, DRM 3.49, 6.1.0-13-amd64)",
     "AMD Radeon RX 6800 (radeonsi, navi21, ACO, DRM 3.61, 6.12.9+bpo-amd64)",
     "AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6.1.0-13-amd64)",
     "AMD Radeon RX 6800 (SIENNA_CICHLID, DRM 3.40.0, 5.10.0-8-amd64, LLVM 11.0.1)",
     "AMD Radeon RX 6800 (RADV NAVI21)", "AMD Radeon RX 6800 (RADV SIENNA_CICHLID)"},
    {"AMD Radeon RX 6800 XT (radeonsi, navi21, LLVM 15.0.7, DRM 3.49, 6.1.0-13-amd64)"},
    {"AMD Radeon Graphics (radeonsi, renoir, ACO, DRM 3.61, 6.12.9-amd64)",
     "AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49, 6.1.0-13-amd64)",
     "AMD Radeon Graphics (RENOIR, DRM 3.40.0, 5.10.0-8-amd64, LLVM 11.0.1)"},
    {"AMD Radeon Graphics (radeonsi, rembrandt, ACO, DRM 3.61, 6.12.9-amd64)"},
    {"AMD RADV NAVI10 (ACO)", "AMD RADV NAVI10 (LLVM 10.0.0)", "AMD RADV NAVI10"},
    {"AMD RADV NAVI14 (ACO)"},
    {"zink (llvmpipe (LLVM 15.0.6, 256 bits))",
     "zink Vulkan 1.3(llvmpipe (LLVM 17.0.6, 256 bits) (MESA_LLVMPIPE))",
     "zink Vulkan 1.4(llvmpipe (LLVM 19.1.7, 256 bits) (Driver Unknown))"},
    {"zink (AMD Radeon Graphics (RADV RENOIR))",
     "zink Vulkan 1.3(AMD Radeon Graphics (RADV RENOIR) (MESA_RADV))"},
    {"zink Vulkan 1.3(AMD Radeon Graphics (RADV REMBRANDT) (MESA_RADV))"},
    {"SwiftShader Device (LLVM 10.0.0)", "SwiftShader Device (LLVM 16.0.0)",
     "SwiftShader Device (Subzero)"},
    {"ANGLE (NVIDIA, Vulkan 1.3.280 (NVIDIA NVIDIA GeForce GT 1030 (0x00001D01)), NVIDIA-560.94)",
     "ANGLE (NVIDIA, Vulkan 1.4.303 (NVIDIA GeForce GT 1030 (0x00001D01)), NVIDIA-570.86.16.0)"},
    {"ANGLE (Mesa, Vulkan 1.3.230 (llvmpipe (LLVM 15.0.6 256 bits) (0x00000000)), llvmpipe-0.0.1)",
     "ANGLE (Mesa, Vulkan 1.4.305 (llvmpipe (LLVM 19.1.7 256 bits) (0x00000000)), llvmpipe)"},
    {"virgl (LLVMPIPE (LLVM 15.0.6, 256 bits))", "virgl (llvmpipe (LLVM 19.1.7, 256 bits))"},
    {"virgl (AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.7, D...)",
     "virgl (AMD Radeon RX 6800 (radeonsi, navi21, ACO, DRM 3.61,...)",
     "virgl (AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6...)"},
    {"virgl (AMD Radeon Graphics (radeonsi, renoir, LLVM 15.0.7, ...)",
     "virgl (AMD Radeon Graphics (radeonsi, renoir, ACO, DRM 3.61...)"},
    {"Mesa Intel(R) UHD Graphics 620 (KBL GT2)",
     "Mesa DRI Intel(R) UHD Graphics 620 (Kabylake GT2)"},
    {"Mesa Intel(R) UHD Graphics 630 (CFL GT2)"},
    {"Mesa Intel(R) Graphics (ADL GT2)"},
    {"Mesa Intel(R) Graphics (RPL-P)"},
    {"NVIDIA GeForce GTX 1080/PCIe/SSE2", "GeForce GTX 1080/PCIe/SSE2"},
    {"D3D12 (NVIDIA GeForce RTX 3060)"},
    {"D3D12 (NVIDIA GeForce RTX 3070)"},
    {"V3D 4.2", "V3D 4.2.14.0"},
    {"V3D 7.1", "V3D 7.1.7.0"},
    {"Mali-G52 (Panfrost)"},
    {"Mali-G52 r1 (Panfrost)"},
    {"FD630"},
    {"FD640"},
    {"Adreno (TM) 630"},
    {"Adreno (TM) 640"},
    {""},
};

static const char *const HOSTS[][MAX_NAMES] = {
    {"AMD EPYC, x86_64, Debian GNU/Linux 12 (bookworm), 2 cores",
     "AMD EPYC, x86_64, Debian GNU/Linux 13 (trixie), 2 cores",
     "AMD EPYC, x86_64, Ubuntu 22.04.4 LTS, 2 cores", "AMD EPYC, x86_64, Some OS, v2, 2 cores"},
    {"AMD EPYC, x86_64, Debian GNU/Linux 12 (bookworm), 1 core"},
    {"AMD EPYC, x86_64, Debian GNU/Linux 12 (bookworm), 1,024 cores"},
    {"AMD EPYC, i686, Debian GNU/Linux 12 (bookworm), 2 cores"},
    {"wasm32, Chrome 155 on Android, 8 cores", "wasm32, Chrome 156 on Android, 8 cores"},
    {"wasm32, Samsung Internet 28 on Android, 8 cores"},
    {"wasm32, Safari 17.4 on iOS, 4 cores", "wasm32, Safari 18.0.1 on iOS, 4 cores"},
    {"AMD EPYC 7763, x86_64, Debian GNU/Linux 12 (bookworm), 2 cores"},
};

static void expect_one_identity_a_row(const char *const (*rows)[MAX_NAMES], size_t count,
                                      char *(*identity)(const char *))
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *first = identity(rows[i][0]);
        cr_expect(g_hash_table_add(seen, g_strdup(first)), "%s is not told apart", rows[i][0]);
        for (size_t j = 1; j < MAX_NAMES && rows[i][j]; j++) {
            g_autofree char *other = identity(rows[i][j]);
            cr_expect_str_eq(other, first, "%s gives '%s', not '%s'", rows[i][j], other, first);
        }
    }
}

Test(identity, a_device_keeps_it_through_upgrades_and_shares_it_with_no_other)
{
    expect_one_identity_a_row(DEVICES, G_N_ELEMENTS(DEVICES), device_identity);
}

Test(identity, a_host_keeps_it_whatever_its_system)
{
    expect_one_identity_a_row(HOSTS, G_N_ELEMENTS(HOSTS), host_identity);
}
