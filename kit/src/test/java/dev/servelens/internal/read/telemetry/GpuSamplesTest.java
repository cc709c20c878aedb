package dev.servelens.internal.read.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.testing.Reads;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

final class GpuSamplesTest {
  private static final String BOX =
      """
      Tue Mar  3 09:15:02 2026
      +---------------------------------------------------------------------+
      | NVIDIA-SMI 570.10   Driver Version: 570.10   CUDA Version: 12.8     |
      |-----------------------------+------------------------+--------------+
      | GPU  Name     Persistence-M | Bus-Id          Disp.A | Volatile ECC |
      |=============================+========================+==============|
      |   1  NVIDIA L40S         On |   00000000:4A:00.0 Off |            0 |
      | N/A   61C    P0 250W / 350W |   8192MiB /  16384MiB  |  75% Default |
      +-----------------------------+------------------------+--------------+
      |    1   N/A  N/A    4242      C   python3                    8100MiB |
      """;

  /** Each is one device at 250 W, 75% and 61 °C with half of its memory in use. */
  static Stream<Arguments> forms() {
    return Stream.of(
        arguments(
            "nvidia-smi-csv",
            "2026-03-03T09:15:02Z",
            """
            timestamp, index, power.limit [W], power.draw [W], utilization.memory [%], utilization.gpu [%], memory.used [MiB], memory.total [MiB], temperature.gpu
            2026/03/03 09:15:02.000, 1, 350.00 W, 250.00 W, 9 %, 75 %, 8192 MiB, 16384 MiB, 61
            """),
        arguments(
            "nvidia-smi-csv",
            "2026-03-03T09:15:02Z",
            """
            Power during the night

            TIMESTAMP;INDEX;POWER.DRAW [W];UTILIZATION.GPU [%];MEMORY.USED [MiB];MEMORY.FREE [MiB];TEMPERATURE.GPU
            03.03.2026 09:15:02;1;250,00;75;8192;8192;61
            """),
        arguments(
            "gpu-samples",
            "2026-03-03T09:15:02Z",
            """
            ts,gpu_id,power,gpu_util,mem_used,mem_total,TempC,cpu_util
            1772529302,1,250000,0.75,8589934592,17179869184,61,3
            """),
        arguments(
            "gpu-samples",
            "PT2.5S",
            """
            elapsed_s,gpu1_power_w,gpu1_util_pct,gpu1_vram_pct,gpu1_temp
            2.5,250,75,50,61
            """),
        arguments(
            "gpu-samples",
            "2026-03-03T09:15:02Z",
            """
            {"time": "2026-03-03T10:15:02+01:00", "gpus": [{"index": 1, "power_w": 250, "util": 75, "vram_used_gb": 8, "vram_total_gb": 16, "temp_c": 61}]}
            """),
        arguments(
            "amd-smi",
            "2026-03-03T09:15:02Z",
            """
            'CTRL' + 'C' to stop watching output:
            timestamp,gpu,gfx_activity,socket_power,edge,hotspot,mem,total_vram,used_vram
            1772529302,1,75,250,N/A,61,40,16384,8192
            """),
        arguments(
            "amd-smi",
            "",
            """
            {"gpu_data": [{"gpu": 1, "usage": {"gfx_activity": {"value": 75, "unit": "%"}},
              "limit": {"socket_power": {"value": 750, "unit": "W"}}, "power": {"socket_power": {"value": 250, "unit": "W"}},
              "temperature": {"edge": "N/A", "hotspot": {"value": 61, "unit": "C"}},
              "mem_usage": {"total_vram": {"value": 16384, "unit": "MB"}, "used_vram": {"value": 8192, "unit": "MB"}}}]}
            """),
        arguments(
            "amd-smi",
            "2026-03-03T09:15:02Z",
            """
             TIMESTAMP  GPU  POWER   GPU_T   MEM_T   GFX_CLK   GFX%   MEM%   ENC%      VRAM_USAGE
            1772529302    1  250 W   61 °C   40 °C  1700 MHz   75 %    9 %    N/A    8.0/ 16.0 GB
            """),
        arguments(
            "amd-smi",
            "",
            """
            GPU: 1
                USAGE:
                    GFX_ACTIVITY: 75 %
                POWER:
                    SOCKET_POWER: 250 W
                TEMPERATURE:
                    EDGE: N/A
                    HOTSPOT: 61 °C
                MEM_USAGE:
                    TOTAL_VRAM: 16384 MB
                    USED_VRAM: 8192 MB
            """),
        arguments(
            "rocm-smi",
            "",
            """
            {"card1": {"Max Graphics Package Power (W)": "750.0", "Current Socket Graphics Package Power (W)": "250.0",
              "GPU use (%)": "75", "Temperature (Sensor junction) (C)": "70.0", "Temperature (Sensor edge) (C)": "61.0",
              "GPU Memory Allocated (VRAM%)": "50"}, "system": {"Driver version": "6.1"}}
            """),
        arguments(
            "rocm-smi",
            "",
            """
            device,Temperature (Sensor edge) (C),Average Graphics Package Power (W),GPU use (%),VRAM Total Memory (B),VRAM Total Used Memory (B)
            card1,61.0,250.0,75,17179869184,8589934592
            """),
        arguments(
            "rocm-smi",
            "2026-03-03T09:15:02Z",
            """
            Tue Mar  3 09:15:02 UTC 2026
            ========== ROCm System Management Interface ==========
            ==================== Concise Info ====================
            Device  Node  IDs         Temp    Power   Partitions    SCLK    Fan  Perf  PwrCap  VRAM%  GPU%
                          (DID, GUID) (Edge)  (Avg)   (Mem, Compute, ID)
            1       3     0x1234, 77  61.0°C  250.0W  NPS1, SPX, 0  900Mhz  0%   auto  750.0W  50%    75%
            ================= End of ROCm SMI Log ================
            """),
        arguments(
            "rocm-smi",
            "",
            """
            ========== ROCm System Management Interface ==========
            GPU[1]\t\t: Temperature (Sensor edge) (C): 61.0
            GPU[1]\t\t: Average Graphics Package Power (W): 250.0
            GPU[1]\t\t: GPU use (%): 75
            GPU[1]\t\t: GPU Memory Allocated (VRAM%): 50
            """),
        arguments("nvidia-smi", "2026-03-03T09:15:02Z", BOX),
        arguments(
            "ixsmi",
            "2026-03-03T09:15:02Z",
            """
            Timestamp    Tue Mar  3 09:15:02 2026
            +------------------------------------------------------------------+
            |  IX-ML: 3.2.1       Driver Version: 3.2.1                        |
            | 1    Iluvatar BI-V100       | 00000000:5B:00.0   | 1500MHz 1200MHz |
            | 0%   61C   P0  250W / 300W  | 8192MiB / 16384MiB | 75%     Default |
            """),
        arguments(
            "nvidia-smi-query",
            "2026-03-03T09:15:02Z",
            """
            ==============NVSMI LOG==============
            Timestamp                       : Tue Mar  3 09:15:02 2026
            GPU 00000000:4A:00.1
                FB Memory Usage
                    Total                   : 16384 MiB
                    Used                    : 8192 MiB
                BAR1 Memory Usage
                    Used                    : 2 MiB
                Utilization
                    Gpu                     : 75 %
                Temperature
                    GPU Current Temp        : 61 C
                GPU Power Readings
                    Average Power Draw      : 250.00 W
                Module Power Readings
                    Power Draw              : 400.00 W
            """),
        arguments(
            "dcgmi-dmon",
            "2026-03-03T09:15:02.500Z",
            """
            1772529302.1 #Entity  POWER    GPUTL  MMTMP  TMPTR  FBUSD  FBTTL
            1772529302.1 ID       W               C      C
            1772529302.5 GPU 1    250.000  75     70     61     8192   16384
            1772529302.5 GPU-I 4  N/A      N/A    N/A    N/A    100    4096
            """),
        arguments(
            "dcgm-exporter",
            "",
            """
            # TYPE DCGM_FI_DEV_POWER_USAGE gauge
            DCGM_FI_DEV_POWER_USAGE{gpu="1",modelName="NVIDIA L40S",Hostname="a"} 250.000000
            DCGM_FI_DEV_POWER_USAGE{gpu="1",GPU_I_ID="3",Hostname="a"} 250.000000
            DCGM_FI_DEV_POWER_MGMT_LIMIT{gpu="1",Hostname="a"} 350
            DCGM_FI_DEV_FB_USED{gpu="1",GPU_I_ID="3",Hostname="a"} 11
            DCGM_FI_DEV_GPU_UTIL{gpu="1",Hostname="a"} 75
            DCGM_FI_DEV_MEMORY_TEMP{gpu="1",Hostname="a"} 70
            DCGM_FI_DEV_GPU_TEMP{gpu="1",Hostname="a"} 61
            DCGM_FI_DEV_FB_USED{gpu="1",Hostname="a"} 8192
            DCGM_FI_DEV_FB_FREE{gpu="1",Hostname="a"} 8000
            DCGM_FI_DEV_FB_RESERVED{gpu="1",Hostname="a"} 192
            """));
  }

  @ParameterizedTest(name = "{index} {0}")
  @MethodSource("forms")
  void everyFormGivesTheSameReading(String format, String time, String text) {
    Reads read = Reads.of("samples.txt", text);
    assertThat(read.file().format()).isEqualTo(format);
    assertThat(read.file().status()).isEqualTo(InputFile.Status.READ);
    assertThat(read.all(GpuReading.class))
        .singleElement()
        .satisfies(
            reading -> {
              assertThat(reading.device()).endsWith("1");
              assertThat(Objects.toString(reading.time(), "")).isEqualTo(time);
              assertThat(
                      List.of(
                          reading.powerW(), reading.util(), reading.tempC(), reading.vramShare()))
                  .containsExactly(250.0, 0.75, 61.0, 0.5);
            });
  }

  @Test
  void dmonHasNoTimesAndMayOpenWithRows() {
    List<GpuReading> readings =
        Reads.of(
                "run.dmon",
                """
            0   100    40    10     5
        # gpu   pwr  temp    sm   mem
        # Idx     W     C     %     %
            0   200    41    90    55
            1     -    42    80    45
            0   2
        """)
            .all(GpuReading.class);
    assertThat(readings)
        .extracting(GpuReading::device, GpuReading::util, GpuReading::time)
        .containsExactly(tuple("0", 0.1, null), tuple("0", 0.9, null), tuple("1", 0.8, null));
    assertThat(readings.get(2).powerW()).isNaN();
    assertThat(readings).allMatch(reading -> Double.isNaN(reading.vramGib()));
  }

  @Test
  void timesOfDayCountOnAcrossMidnight() {
    Reads read =
        Reads.of("d.txt", "#Time gpu pwr\n#HH:MM:SS Idx W\n23:59:59 0 90\n00:00:01 0 95\n");
    assertThat(read.all(GpuReading.class))
        .extracting(reading -> String.valueOf(reading.time()))
        .containsExactly("PT0S", "PT2S");
  }

  @Test
  void ofSeveralCommandsTheLongestIsRead() {
    Reads read =
        Reads.of(
            "capture.txt",
            "$ nvidia-smi\n"
                + BOX
                + "$ nvidia-smi pmon\n# gpu pid sm\n0 77 12\n$ nvidia-smi dmon\n# gpu pwr\n1 70\n1 80\n");
    assertThat(read.all(GpuReading.class))
        .extracting(GpuReading::powerW)
        .containsExactly(70.0, 80.0);
    assertThat(read.note()).contains("also holds output of nvidia-smi");
  }

  @Test
  void aScreenNamesTheHardware() {
    assertThat(
            Reads.of("env.txt", BOX)
                .all(Declaration.class)
                .get(0)
                .settings()
                .text(Setting.HARDWARE))
        .contains("NVIDIA L40S");
  }

  @Test
  void missingIsNotZeroAndAHeaderMayChange() {
    List<GpuReading> readings =
        Reads.of(
                "g.csv",
                """
        power.draw [W], temperature.gpu
        [N/A], 40
        90.10 W, 41
        temperature.gpu, power.draw [W]
        42, 95.20 W
        """)
            .all(GpuReading.class);
    assertThat(readings).extracting(GpuReading::tempC).containsExactly(40.0, 41.0, 42.0);
    assertThat(readings).extracting(GpuReading::powerW).containsExactly(Double.NaN, 90.1, 95.2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0, 312.40 W\n0, 31", "0, 312.40\n0, 31"})
  void aNumberThatIsCutOffIsNotRead(String rows) {
    Reads read = Reads.of("g.csv", "index, power.draw [W]\n" + rows);
    assertThat(read.all(GpuReading.class)).extracting(GpuReading::powerW).containsExactly(312.4);
    assertThat(read.file().status()).isEqualTo(InputFile.Status.PARTIAL);
  }

  @Test
  void withoutAHeaderOnlyEvidentColumnsAreRead() {
    Reads read =
        Reads.of(
            "g.csv",
            IntStream.range(0, 4)
                .mapToObj(
                    i ->
                        "2026/03/03 09:15:0"
                            + i
                            + ".000, "
                            + i % 2
                            + ", 300.00 W, 10"
                            + i
                            + ".50 W, 80 %, 20 %\n")
                .collect(Collectors.joining()));
    assertThat(read.all(GpuReading.class))
        .extracting(GpuReading::device, GpuReading::powerW)
        .containsExactly(
            tuple("0", 100.5), tuple("1", 101.5), tuple("0", 102.5), tuple("1", 103.5));
    assertThat(read.all(GpuReading.class)).allMatch(reading -> Double.isNaN(reading.util()));
    assertThat(read.note()).contains("no header");
  }

  @Test
  void aDateThatCouldBeTwoDaysIsDeclined() {
    Reads read = Reads.of("gpu.csv", "Date,Time,Power\n04/03/2026,10:00:00,90\n");
    assertThat(read.all(GpuReading.class).get(0).time()).isNull();
    assertThat(read.note()).contains("04/03/2026 10:00:00");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timestamp,concurrency,output_tps,gpu_power_w\n2026-03-03 09:00:00,8,640,300\n",
        "#!/bin/sh\nnvidia-smi --query-gpu=timestamp,power.draw,index --format=csv\n",
        "time,temperature\n09:00:00,21\n"
      })
  void otherFilesThatMentionPowerAreLeftAlone(String text) {
    assertThat(Reads.of("table.csv", text).all(GpuReading.class)).isEmpty();
  }
}
