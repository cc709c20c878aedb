package dev.servelens.internal.read.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.testing.Reads;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class AmdAndDcgmTest {
  private static List<GpuReading> read(String text) {
    return Reads.of("watch.txt", text).all(GpuReading.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
    GPU  POWER  GPU_TEMP  GFX_UTIL  MEM_UTIL  VRAM_USED  VRAM_TOTAL   PCIE_BW
      3  512 W     61 °C      75 %      20 %   49152 MB    65536 MB  N/A Mb/s
    """,
        """
     TIMESTAMP  GPU  XCP  POWER  PWR_CAP   GPU_T   MEM_T   GFX%   MEM%   ENC%      VRAM_USAGE
    1772528400    3    0  512 W    700 W   61 °C   50 °C   75 %   20 %    N/A   48.0/ 64.0 GB
    """,
        """
    | AMD-SMI 26.1.0    amdgpu version: 6.15.1 |
    | 0000:1a:00.0    AMD Instinct MI210 | 20 %     61 °C   0           512/700 W |
    |   3       1       2        SPX/NPS1 | 75 %       N/A          49152/65536 MB |
    """,
        """
    GPU: 3
        USAGE:
            GFX_ACTIVITY: 75 %
        POWER:
            AVERAGE_SOCKET_POWER: 512 W
        TEMPERATURE:
            EDGE: N/A
            HOTSPOT: 61 °C
        MEM_USAGE:
            USED_VRAM: 49152 MB
    """,
        "gpu,power_usage,max_power,hotspot_temperature,gfx,mem,vram_used,vram_total\n3,512,700,61,75,20,48.0,64.0\n",
        "gpu,power_usage,hotspot_temperature,gfx,vram_used,vram_total\n3,512,61,75,49152,65536\n",
        """
    [{"gpu": 3, "power_usage": {"value": 512, "unit": "W"}, "hotspot_temperature": {"value": 61, "unit": "C"},
      "gfx": {"value": 75, "unit": "%"}, "mem": {"value": 20, "unit": "%"}, "vram_used": {"value": 48.0, "unit": "GB"}}]
    """,
        "#Entity  POWINST  PMLMT  TMPTR  MMTMP  GPUTL  FBUSD\nID  W  W  C  C\nGPU 3  512.000  700.000  61  70  75  49152\n",
        """
    DCGM_FI_DEV_BOARD_POWER_WATTS{gpu="3"} 512
    DCGM_FI_DEV_BOARD_POWER_LIMIT_MAX_WATTS{gpu="3"} 700
    DCGM_FI_DEV_GPU_TEMP_CELSIUS{gpu="3"} 61
    DCGM_FI_DEV_GPU_UTIL_RATIO{gpu="3"} 75
    DCGM_FI_DEV_FB_USED{gpu="3"} 49152
    """
      })
  void everyFormGivesTheSameReading(String text) {
    assertThat(read(text))
        .extracting(
            GpuReading::device,
            GpuReading::powerW,
            GpuReading::tempC,
            GpuReading::util,
            GpuReading::vramGib)
        .containsExactly(tuple("3", 512.0, 61.0, 0.75, 48.0));
  }

  @Test
  void aPartitionDoesNotRepeatItsBoardsPower() {
    assertThat(
            read(
                """
        GPU  XCP  POWER   GFX%      VRAM_USAGE
          0    0  300 W   40 %             N/A
          1    1  300 W   60 %             N/A
        """))
        .extracting(GpuReading::powerW, GpuReading::util)
        .containsExactly(tuple(300.0, 0.4), tuple(Double.NaN, 0.6));
  }

  @Test
  void averagedPowerOutranksInstantPower() {
    assertThat(read("#Entity  POWINST  POWER\nGPU 0  610.5  580.25\n"))
        .extracting(GpuReading::powerW)
        .containsExactly(580.25);
  }
}
