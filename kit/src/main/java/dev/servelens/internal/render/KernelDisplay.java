package dev.servelens.internal.render;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** IJava's renderer, reached by reflection because the kernel is not a Maven artifact. */
public final class KernelDisplay {
  private static final String RUNTIME = "io.github.spencerpark.ijava.runtime.Kernel";
  private static final String DISPLAY = "io.github.spencerpark.jupyter.kernel.display.";

  private final Object renderer;

  private KernelDisplay(Object renderer) {
    this.renderer = renderer;
  }

  /** Empty outside a notebook. */
  public static Optional<KernelDisplay> find() {
    try {
      Object kernel = Class.forName(RUNTIME).getMethod("getKernelInstance").invoke(null);
      return kernel == null
          ? Optional.empty()
          : Optional.of(
              new KernelDisplay(kernel.getClass().getMethod("getRenderer").invoke(kernel)));
    } catch (ClassNotFoundException notInANotebook) {
      return Optional.empty();
    } catch (ReflectiveOperationException e) {
      throw unknownKernel(e);
    }
  }

  /**
   * Says how to show a type and its subtypes.
   *
   * @param forms gives a value's content by MIME type; a picture is in Base64
   */
  public <T> void register(
      Class<T> type, String preferred, Function<T, Map<String, String>> forms) {
    try {
      Class<?> function = Class.forName(DISPLAY + "RenderFunction");
      Method container = Class.forName(DISPLAY + "RenderContext").getMethod("getOutputContainer");
      Method put = container.getReturnType().getMethod("putData", String.class, Object.class);
      InvocationHandler render =
          (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
              return method.invoke(forms, arguments);
            }
            for (Map.Entry<String, String> form : forms.apply(type.cast(arguments[0])).entrySet()) {
              put.invoke(container.invoke(arguments[1]), form.getKey(), form.getValue());
            }
            return null;
          };
      Object registration =
          renderer.getClass().getMethod("createRegistration", Class.class).invoke(renderer, type);
      Class<?> builder = registration.getClass();
      builder
          .getMethod("preferring", String[].class)
          .invoke(registration, (Object) new String[] {preferred});
      builder
          .getMethod("register", function)
          .invoke(
              registration,
              Proxy.newProxyInstance(function.getClassLoader(), new Class<?>[] {function}, render));
    } catch (ReflectiveOperationException e) {
      throw unknownKernel(e);
    }
  }

  private static LinkageError unknownKernel(ReflectiveOperationException cause) {
    return new LinkageError("this kernel's display differs from that of IJava 1.3 and 1.4", cause);
  }
}
