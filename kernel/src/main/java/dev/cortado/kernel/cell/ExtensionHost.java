package dev.cortado.kernel.cell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.dflib.jjava.jupyter.channels.ShellReplyEnvironment;
import org.dflib.jjava.jupyter.kernel.BaseKernel;
import org.dflib.jjava.jupyter.kernel.JupyterIO;
import org.dflib.jjava.jupyter.kernel.LanguageInfo;
import org.dflib.jjava.jupyter.kernel.ReplacementOptions;
import org.dflib.jjava.jupyter.kernel.display.DisplayData;
import org.dflib.jjava.jupyter.kernel.magic.MagicsRegistry;
import org.dflib.jjava.jupyter.kernel.util.StringStyler;
import org.dflib.jjava.jupyter.messages.ContentType;
import org.dflib.jjava.jupyter.messages.publish.PublishDisplayData;
import org.dflib.jjava.jupyter.messages.publish.PublishStream;
import org.dflib.jjava.jupyter.messages.publish.PublishUpdateDisplayData;
import org.jspecify.annotations.Nullable;

/**
 * The notebook as JJava extensions expect to find it. This is the only class that touches
 * BaseKernel, whose abstract methods change in JJava's next version.
 */
final class ExtensionHost extends BaseKernel {
  private final Notebook notebook;

  ExtensionHost(Notebook notebook) {
    super(
        "cortado",
        Notebook.VERSION,
        new LanguageInfo.Builder("java").build(),
        List.of(),
        null,
        new Streams(notebook),
        notebook.comms(),
        notebook.displays().renderer(),
        null,
        new MagicsRegistry(),
        true,
        new StringStyler.Builder().build());
    this.notebook = notebook;
    notebookKernel(this);
  }

  private static void notebookKernel(BaseKernel kernel) {
    BaseKernel.notebookKernel = kernel;
  }

  /** Installs the extensions that the loader sees and that are not installed yet. */
  void install(ClassLoader loader) {
    installExtensions(loader);
  }

  List<Magic> magics() {
    List<Magic> magics = new ArrayList<>();
    for (String name : magicsRegistry.getLineMagicNames()) {
      magics.add(magic("%" + name, call -> magicsRegistry.evalLineMagic(this, name, call.words())));
    }
    for (String name : magicsRegistry.getCellMagicNames()) {
      magics.add(
          magic(
              "%%" + name,
              (MagicCall call) ->
                  magicsRegistry.evalCellMagic(this, name, call.words(), call.body())));
    }
    return magics;
  }

  private static Magic magic(String name, Magic.Action action) {
    return new Magic(name, "", "Added by an extension.", action);
  }

  @Override
  public @Nullable Object evalRaw(String source) {
    return notebook.run(source, 1);
  }

  @Override
  public @Nullable DisplayData inspect(String code, int at, boolean extraDetail) {
    return notebook.assistance().inspect(code, at).map(DisplayData::new).orElse(null);
  }

  @Override
  public ReplacementOptions complete(String code, int at) {
    Assistance.Choices choices = notebook.assistance().complete(code, at);
    return new ReplacementOptions(
        choices.all().stream().map(choice -> choice.text()).toList(), choices.start(), at);
  }

  @Override
  public String isComplete(String code) {
    return switch (notebook.assistance().isComplete(code)) {
      case COMPLETE -> IS_COMPLETE_YES;
      case INVALID -> IS_COMPLETE_BAD;
      case INCOMPLETE -> "";
    };
  }

  /** Leads what extensions write to the base's streams into the notebook. */
  private static final class Streams extends JupyterIO {
    @SuppressWarnings("NullAway") // The environment's sockets are never reached.
    Streams(Notebook notebook) {
      super(UTF_8);
      setEnv(
          new ShellReplyEnvironment(null, null, null, null) {
            @Override
            public <T extends ContentType<T>> void publish(T content) {
              if (content instanceof PublishUpdateDisplayData update) {
                notebook.displays().update(update.getDisplayId(), update);
              } else if (content instanceof PublishDisplayData data) {
                notebook.displays().show(data);
              } else if (content instanceof PublishStream text) {
                boolean isError = text.getStreamType() == PublishStream.StreamType.ERR;
                (isError ? System.err : System.out).print(text.getText());
              }
            }
          });
    }
  }
}
