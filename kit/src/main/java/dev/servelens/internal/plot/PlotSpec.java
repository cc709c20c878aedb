package dev.servelens.internal.plot;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a user asks to see.
 *
 * @param kind empty to choose by the columns
 * @param parts the names or words given for each part; a switch has none
 * @param texts the user's own title, and words for the axes
 */
public record PlotSpec(
    Optional<Kind> kind, Map<Role, List<String>> parts, Map<Role, Message> texts) {
  public static final PlotSpec NONE = new PlotSpec(Optional.empty(), Map.of(), Map.of());

  /** The parts of the grammar. */
  public enum Role {
    X,
    Y,
    COLOUR,
    FACET,
    FILL,
    LABEL,
    INTERVAL,
    NO_INTERVALS,
    LOG_X,
    LOG_Y,
    LIMIT,
    BINS,
    BETTER,
    TITLE;

    /** As the API spells it. */
    String spelt() {
      return Pattern.compile("_(.)")
          .matcher(name().toLowerCase(Locale.ROOT))
          .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
    }
  }

  /** The kinds of plot, each with the parts that it has no use for. */
  public enum Kind {
    LINE(Role.FILL, Role.BINS),
    SCATTER(Role.FILL, Role.BINS),
    PARETO(Role.FILL, Role.BINS),
    BAR(Role.FILL, Role.BINS, Role.LABEL, Role.LOG_X, Role.LOG_Y),
    BOX(Role.FILL, Role.BINS, Role.LABEL, Role.LOG_X, Role.INTERVAL),
    HISTOGRAM(Role.FILL, Role.LABEL, Role.LOG_Y, Role.INTERVAL),
    ECDF(Role.FILL, Role.BINS, Role.LABEL, Role.LOG_Y, Role.INTERVAL),
    HEATMAP(Role.COLOUR, Role.BINS, Role.LABEL, Role.LOG_X, Role.LOG_Y, Role.INTERVAL, Role.LIMIT),
    TIMELINE(Role.FILL, Role.BINS, Role.LABEL, Role.LOG_X, Role.INTERVAL);

    @SuppressWarnings("ImmutableEnumChecker") // Set.of cannot be changed.
    private final Set<Role> unused;

    Kind(Role... unused) {
      this.unused = Set.of(unused);
    }
  }

  public PlotSpec as(Kind other) {
    return new PlotSpec(Optional.of(other), parts, texts);
  }

  public PlotSpec with(Role role, List<String> words) {
    Map<Role, List<String>> more = new HashMap<>(parts);
    more.put(role, List.copyOf(words));
    return new PlotSpec(kind, Map.copyOf(more), texts);
  }

  public PlotSpec calling(Role role, Message text) {
    Map<Role, Message> more = new HashMap<>(texts);
    more.put(role, text);
    return new PlotSpec(kind, parts, Map.copyOf(more));
  }

  boolean has(Role role) {
    return parts.containsKey(role);
  }

  public List<String> all(Role role) {
    return parts.getOrDefault(role, List.of());
  }

  Optional<String> one(Role role) {
    return all(role).stream().findFirst();
  }

  PlotSpec or(Role role, Supplier<String> name) {
    return all(role).isEmpty() ? with(role, List.of(name.get())) : this;
  }

  /** Refuses a part that this kind of plot would pass over. */
  void requireUsed(Kind chosen) {
    List<String> idle =
        Stream.of(Role.values())
            .filter(role -> has(role) && chosen.unused.contains(role))
            .map(Role::spelt)
            .toList();
    if (!idle.isEmpty()) {
      throw new InputException(
          Message.of("plot.unused")
              .with("kind", chosen.name().toLowerCase(Locale.ROOT))
              .with("parts", idle));
    }
  }
}
