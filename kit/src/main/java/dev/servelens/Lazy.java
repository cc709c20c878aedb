package dev.servelens;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An analysis that is made once, when it is first needed. */
final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> source;
  private @Nullable T value;

  Lazy(Supplier<T> source) {
    this.source = source;
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = ServelensException.guard(source::get);
    }
    return value;
  }
}
