package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * What GPU tools print to a terminal. Of a file that bundles several commands, the form with the
 * most readings is taken, since the others show the same GPUs at the same time. With {@code
 * amongText} it takes any file that has such output; else only one that holds little else.
 */
record ConsoleReader(boolean amongText) implements FormatReader {
  private static final List<String> MARKERS =
      List.of(
          "# gpu",
          "#gpu",
          "#Date",
          "# Date",
          "#Time",
          "# Time",
          "#Entity",
          "# Entity",
          "NVIDIA-SMI",
          "IX-ML",
          "NVSMI LOG",
          "ROCm System Management",
          "Concise Info",
          "AMD-SMI",
          "GFX%",
          "GFX_ACTIVITY",
          "SOCKET_POWER",
          "USED_VRAM",
          "$ nvidia-smi");

  /** Signs of a log, a result or a worklog, which only quotes a tool's screen. */
  private static final List<String> OF_OTHERS =
      List.of(
          "```", "vllm", "sglang", "llama", "tensorrt", "tok/s", "tokens/s", " t/s", "ttft", "吞吐");

  private static final double OWN_SHARE = 0.9;

  @Override
  public Claim claim(Source source) throws IOException {
    String head = source.headText();
    if ((!amongText && Heads.isMarkdown(source)) || Heads.isJson(source) || !isMarked(head)) {
      return Claim.NO;
    }
    if (amongText) {
      return Claim.MAYBE;
    }
    String lower = head.toLowerCase(Locale.ROOT);
    boolean alone =
        OF_OTHERS.stream().noneMatch(lower::contains)
            && (source.head().length < Source.HEAD_BYTES || head.contains("$ nvidia-smi"));
    return alone || Screen.of(Source.of(source.name(), head)).ownShare() >= OWN_SHARE
        ? Claim.SURE
        : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    Screen.of(source).finish(options, sink);
  }

  static boolean isMarked(String text) {
    return MARKERS.stream().anyMatch(text::contains) || ColumnsForm.hasAmdHeader(text);
  }
}
