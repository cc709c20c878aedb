package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Message;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A saved {@code /metrics} page of an engine or a GPU exporter, or many appended to one file. */
final class PrometheusReader implements FormatReader {
  private static final List<String> MARKERS =
      List.of(
          "# TYPE ",
          "# HELP ",
          "vllm:",
          "vllm_",
          "sglang:",
          "sglang_",
          "llamacpp:",
          "lmdeploy:",
          "trtllm_",
          "tgi_",
          "DCGM_FI_",
          "nvidia_smi_");
  private static final Pattern COUNTER =
      Pattern.compile(EngineMetrics.PREFIX.pattern() + ".*_(?:total|sum|count|tokens)");
  private static final int LINES_SAMPLED = 40;

  @Override
  public Claim claim(Source source) throws IOException {
    if (Heads.isJson(source) || Heads.isMarkdown(source)) {
      return Claim.NO;
    }
    List<String> lines = Heads.lines(source, LINES_SAMPLED);
    if (lines.stream().noneMatch(line -> MARKERS.stream().anyMatch(line.strip()::startsWith))) {
      return Claim.NO;
    }
    long own = lines.stream().filter(PrometheusReader::isOwn).count();
    return own * 2 >= lines.size() ? Claim.SURE : Claim.NO;
  }

  private static boolean isOwn(String line) {
    boolean comment = line.startsWith("# TYPE") || line.startsWith("# HELP");
    return comment || Exposition.parse(0, line.strip()).isPresent();
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    Scrapes scrapes = new Scrapes(source);
    boolean ended = source.forEachLine(scrapes::accept);
    if (scrapes.lastIsBroken || (!ended && scrapes.dropLastCounter())) {
      sink.damaged(source.origin(scrapes.lastLine), Message.of("gpu.cut_off"));
    }
    scrapes.close();
    scrapes.gpus.finish(options, sink);
    EngineMetrics.read(source, scrapes.latest, sink);
    if (scrapes.count > 1) {
      scrapes.series.addSamples(options, sink);
    }
    if (scrapes.count > 1 && !scrapes.latest.isEmpty()) {
      sink.note(Message.of("gpu.scrapes").with("count", scrapes.count));
    }
    if (sink.formats().isEmpty()) {
      sink.format("prometheus");
      sink.note(Message.of("gpu.no_metrics"));
    }
  }

  /** Splits the lines into scrapes: a series that comes again opens the next. */
  private static final class Scrapes {
    private final ExporterGpus gpus;
    private final TimeSeries series;
    private final Set<List<Object>> seen = new HashSet<>();
    private List<Exposition> scrape = new ArrayList<>();
    private List<Exposition> latest = List.of();
    private String stamp = "";
    private int count;
    private int lastLine;
    private boolean lastIsBroken;

    Scrapes(Source source) {
      this.gpus = new ExporterGpus(source);
      this.series = new TimeSeries(source);
    }

    void accept(Line line) {
      String text = line.text().strip();
      if (text.isEmpty()) {
        return;
      }
      Optional<Exposition> sample = Exposition.parse(line.number(), text);
      lastLine = line.number();
      lastIsBroken = sample.isEmpty() && text.contains("{") && !text.startsWith("#");
      if (sample.isPresent()) {
        add(sample.get());
      } else {
        Stamps.aloneOn(text)
            .ifPresent(
                time -> {
                  close();
                  stamp = time;
                });
      }
    }

    private void add(Exposition sample) {
      if (!seen.add(List.of(sample.name(), sample.labels()))) {
        close();
        stamp = "";
        seen.add(List.of(sample.name(), sample.labels()));
      }
      if (!sample.name().endsWith("_bucket") && !Double.isNaN(sample.value())) {
        scrape.add(sample);
      }
    }

    /**
     * A page never ends on an engine's counter without a line ending, unless its digits are cut.
     */
    boolean dropLastCounter() {
      return scrape.removeIf(
          sample -> sample.line() == lastLine && COUNTER.matcher(sample.name()).matches());
    }

    /** A last scrape that is shorter than the one before was interrupted. */
    void close() {
      if (!scrape.isEmpty()) {
        gpus.add(scrape, stamp);
        series.addScrape(scrape, stamp);
        if (EngineMetrics.engineOf(scrape).isPresent() && scrape.size() >= latest.size()) {
          latest = scrape;
        }
        count++;
      }
      scrape = new ArrayList<>();
      seen.clear();
    }
  }
}
