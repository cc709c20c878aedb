package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Locust's printed tables. Those that it prints every two seconds count from the start of the test,
 * so only the last is read, and their rates are of the last ten seconds. A load test's summary
 * below them restates them.
 */
final class LocustConsole implements Printer {
  static final List<String> MARKERS = List.of("# reqs", "Num Requests  ");

  private static final Pattern STATISTICS =
      Pattern.compile(
          "(?<label>\\S.{0,300}?)\\s++(?<sent>\\d{1,12})\\s++(?<failed>\\d{1,12})\\([\\d.,]{1,7}%\\)[\\s|]++(?<mean>\\d++)\\s++(?<min>\\d++)\\s++(?<max>\\d++)[\\s|]++(?<median>\\d++)[\\s|]++(?<rate>[\\d.,]++)(?:\\s++[\\d.,]++)?");
  private static final Pattern USERS =
      Pattern.compile(
          "(?:\\(|Ramping to |[Ss]pawning )(?<users>\\d{1,7}) (?:total users\\)|users at)");
  private static final Pattern BLANKS = Pattern.compile("\\s++");
  private static final int LONGEST_LINE = 600;
  private static final int SUMMARY_WITHIN = 40;

  private final Printout out;
  private final ToolCommand command = new ToolCommand("locust", "\\blocust(?= ++[-\\\\])");
  private final Map<String, Map<String, Json>> table = new LinkedHashMap<>();
  private final Map<String, Json> summary = new LinkedHashMap<>();
  private final Map<Double, Json> users = new LinkedHashMap<>();
  private List<String> ranks = List.of();
  private Part part = Part.NONE;
  private boolean stopping;
  private boolean closing;
  private boolean fresh;
  private int first;
  private int last;

  private enum Part {
    NONE,
    STATISTICS,
    PERCENTILES,
    SUMMARY
  }

  LocustConsole(Printout out) {
    this.out = out;
  }

  @Override
  public void accept(Line line, Row row) {
    if (ToolCommand.isFence(line)
        || command.beginsIn(line)
        || line.text().contains("Starting Locust ")) {
      finish();
    }
    command.accept(line);
    String text = line.text().length() > LONGEST_LINE ? "" : line.text().strip();
    if (text.contains("# reqs")) {
      header(line, text);
    } else if (text.contains("== Summary ==")) {
      if (!summary.isEmpty() || (first > 0 && line.number() > last + SUMMARY_WITHIN)) {
        finish();
      }
      part = Part.SUMMARY;
    } else if (text.contains("/locust.")) {
      logged(line, text);
    } else if (part == Part.STATISTICS && text.contains("%)")) {
      statistics(line, STATISTICS.matcher(text));
    } else if (part == Part.PERCENTILES) {
      percentiles(line, List.of(BLANKS.split(text, -1)));
    } else if (part == Part.SUMMARY) {
      summarised(line, text);
    }
  }

  @Override
  public void finish() {
    if (first > 0) {
      out.covering(first, last, this::read);
      table.clear();
      summary.clear();
      users.clear();
      first = 0;
      stopping = false;
      closing = false;
    }
    part = Part.NONE;
  }

  private void header(Line line, String text) {
    if (text.contains("# fails")) {
      if (closing) {
        finish();
      }
      part = Part.STATISTICS;
      fresh = true;
      closing = stopping;
      keep(line);
    } else if (text.contains("50%")) {
      ranks = Arrays.stream(BLANKS.split(text, -1)).filter(word -> word.endsWith("%")).toList();
      part = Part.PERCENTILES;
      closing = true;
      // Before version 1.3 the count stands before the percentiles.
      ranks = text.endsWith("reqs") ? Stream.concat(ranks.stream(), Stream.of("")).toList() : ranks;
    }
  }

  private void logged(Line line, String text) {
    Matcher spawned = USERS.matcher(text);
    if (spawned.find()) {
      if (closing) {
        finish();
      }
      Json count = Records.group(line.number(), spawned, "users");
      users.putIfAbsent(count.number(), count);
    } else if (text.contains("Resetting stats")) {
      table.clear();
    }
    stopping |= text.contains("Shutting down");
  }

  private void statistics(Line line, Matcher row) {
    if (!row.matches()) {
      return;
    }
    String label =
        BLANKS.matcher(row.group("label")).replaceAll(" ").replaceFirst("^Total$", LocustStats.ALL);
    Json sent = Records.group(line.number(), row, "sent");
    if (fresh) {
      // A count that falls belongs to another test.
      if (sent.number()
          < table.getOrDefault(label, Map.of()).getOrDefault(LocustStats.SENT, sent).number()) {
        boolean ends = closing;
        closing = false;
        last = line.number() - 3;
        finish();
        part = Part.STATISTICS;
        closing = ends;
      }
      table.clear();
      fresh = false;
    }
    int blank = label.indexOf(' ');
    Map<String, Json> cells = new LinkedHashMap<>();
    cells.put(LocustStats.TYPE, Json.string(line.number(), label.substring(0, Math.max(0, blank))));
    cells.put(LocustStats.NAME, Json.string(line.number(), label.substring(blank + 1)));
    cells.put(LocustStats.SENT, sent);
    cells.put(LocustStats.FAILED, Records.group(line.number(), row, "failed"));
    cells.put(LocustStats.MEAN, Records.group(line.number(), row, "mean"));
    cells.put(LocustStats.MIN, Records.group(line.number(), row, "min"));
    cells.put(LocustStats.MAX, Records.group(line.number(), row, "max"));
    cells.put(LocustStats.MEDIAN, Records.group(line.number(), row, "median"));
    cells.put(LocustStats.RATE, Records.group(line.number(), row, "rate"));
    table.put(label, cells);
    keep(line);
  }

  private void percentiles(Line line, List<String> words) {
    int from = words.size() - ranks.size();
    int labelEnd = ranks.contains("") ? from : from - 1;
    Map<String, Json> cells =
        labelEnd < 1
            ? null
            : table.get(
                String.join(" ", words.subList(0, labelEnd))
                    .replaceFirst("^(?:None )?(?:Total|Aggregated)$", LocustStats.ALL));
    if (cells != null) {
      for (int i = 0; i < ranks.size(); i++) {
        cells.putIfAbsent(ranks.get(i), Records.printed(line.number(), words.get(from + i)));
      }
      keep(line);
    }
  }

  private void summarised(Line line, String text) {
    int colon = text.indexOf(':');
    if (colon > 0) {
      summary.put(
          text.substring(0, colon).strip(),
          Records.printed(line.number(), text.substring(colon + 1)));
      if (summary.containsKey("Provider")) {
        keep(line);
        closing = true;
      }
    } else if (!text.isEmpty()) {
      part = Part.NONE;
    }
  }

  private void keep(Line line) {
    first = first > 0 ? first : line.number();
    last = line.number();
  }

  private void read(Results results) {
    Settings flags = command.flags("", results);
    command.spent(true);
    Json summed = Json.object(summary.getOrDefault("Provider", Json.MISSING).line(), summary);
    if (new LoadTestSummary().recognises(summed)) {
      double failed =
          table.values().stream()
              .filter(
                  cells ->
                      cells
                          .getOrDefault(LocustStats.NAME, Json.MISSING)
                          .text()
                          .equals(LocustStats.ALL))
              .mapToDouble(cells -> cells.getOrDefault(LocustStats.FAILED, Json.MISSING).number())
              .findFirst()
              .orElse(Double.NaN);
      results.add(
          LoadTestSummary.begin(summed, results)
              .derived(Metric.FAILED_REQUESTS, Stat.VALUE, failed));
      return;
    }
    if (!closing && !flags.has("arg.only_summary") && !table.isEmpty()) {
      table.values().forEach(cells -> cells.remove(LocustStats.RATE));
      results
          .sink()
          .note(Message.of("timer.locust_unfinished").with("origin", results.origin(last)));
    }
    Json load =
        users.isEmpty()
            ? ToolCommand.flag(flags, "arg.users", "arg.u")
            : users.size() == 1 ? users.values().iterator().next() : Json.MISSING;
    LocustStats.read(
        table.values().stream()
            .map(
                cells ->
                    Json.object(cells.getOrDefault(LocustStats.SENT, Json.MISSING).line(), cells))
            .toList(),
        load,
        results);
  }
}
