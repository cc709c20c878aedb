package dev.servelens.internal.read.worklog;

import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;

/** Commands with no result or failure between them. The next result may be of any of them. */
final class Alternatives {
  private static final int MOST = 32;
  private static final int MOST_TO_WARM_UP = 4;

  private final List<Settings> open = new ArrayList<>();

  /** Adds a command, and gives the scope less all that not every one of them has alike. */
  Settings narrow(Settings scope, Settings command) {
    open.removeIf(
        earlier -> requests(earlier) <= MOST_TO_WARM_UP && requests(earlier) < requests(command));
    if (!command.isEmpty() && open.size() < MOST) {
      open.add(command);
    }
    List<String> varying = open.size() < 2 ? List.of() : Settings.varying(open);
    return scope.only(name -> !varying.contains(name));
  }

  void settle() {
    open.clear();
  }

  private static double requests(Settings client) {
    return client.number(Setting.NUM_PROMPTS).orElse(Double.NaN);
  }
}
