package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.grid.Row;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parts serving blocks that someone set side by side, and passes all else on as it is. */
final class ServingColumns implements Printer {
  private static final Pattern BANNER = Pattern.compile("=++ " + ServingConsole.TITLE + " =++");
  private static final Pattern GAP = Pattern.compile("\\s{2,}+|\\t");
  private static final Pattern ENTRY =
      Pattern.compile(
          "[A-Za-z][^:|]{2,60}+:\\s*+[^\\s|]++|-{3}[^-]{0,60}+(?:-[a-z][^-]{0,60}+)?-++|={12,}+");
  private static final Pattern FLAG =
      Pattern.compile("--(?<name>[a-z][\\w-]*+)[ =]++(?<value>[\\w.-]++)");

  private final ServingConsole console;
  private final List<List<Line>> columns = new ArrayList<>();
  private Line above = new Line(0, "");

  ServingColumns(Printout out) {
    console = new ServingConsole(out);
  }

  @Override
  public void accept(Line line, Row row) {
    String text = line.text();
    if (!columns.isEmpty()) {
      List<String> parts = found(ENTRY, text);
      if (parts.size() == columns.size() && !text.contains(ServingConsole.TITLE)) {
        deal(line, parts);
        if (text.startsWith("=")) {
          read();
        }
        return;
      }
      // A line that only some blocks have may be any one's.
      if (!parts.isEmpty() && !text.contains(ServingConsole.TITLE)) {
        return;
      }
      read();
    }
    List<String> banners = text.contains(ServingConsole.TITLE) ? found(BANNER, text) : List.of();
    if (banners.size() > 1) {
      banners.forEach(any -> columns.add(new ArrayList<>()));
      deal(line, banners);
    } else {
      above = line;
      console.accept(line, row);
    }
  }

  @Override
  public void finish() {
    read();
    console.finish();
  }

  private void deal(Line line, List<String> parts) {
    for (int i = 0; i < parts.size(); i++) {
      columns.get(i).add(new Line(line.number(), parts.get(i)));
    }
  }

  private void read() {
    if (columns.isEmpty()) {
      return;
    }
    List<String> names = List.of(GAP.split(above.text().strip(), -1));
    console.abreast(
        columns,
        (run, at) ->
            name(run, names.size() == columns.size() ? names.get(at) : "column " + (at + 1)));
    columns.clear();
    above = new Line(0, "");
  }

  private void name(RunDraft run, String words) {
    Matcher flag = FLAG.matcher(words);
    if (flag.matches()) {
      run.flag(null, flag.group("name"), Records.group(above.number(), flag, "value"));
    } else {
      run.fixed(Setting.VARIANT, words);
    }
  }

  private static List<String> found(Pattern part, String text) {
    return part.matcher(text).results().map(MatchResult::group).toList();
  }
}
