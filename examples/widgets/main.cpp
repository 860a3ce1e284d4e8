#include "mandelbrot.h"

#include <QApplication>
#include <QFutureWatcher>
#include <QMouseEvent>
#include <QPainter>
#include <QWidget>
#include <QtConcurrentRun>

#include <cstdio>

struct Frame {
    QImage image;
    const char *error = nullptr;
};

static Frame drawFrame(View view)
{
    Frame frame;
    frame.image = QImage(view.width, view.height, QImage::Format_RGB32);
    frame.error = drawMandelbrot(view, reinterpret_cast<uint32_t *>(frame.image.bits()));
    return frame;
}

// CUDA runs on a worker thread, so the window stays responsive during start-up and drawing.
class Window : public QWidget {
public:
    Window()
    {
        resize(800, 600);
        connect(&drawing, &QFutureWatcher<Frame>::finished, this, [this] {
            frame = drawing.result();
            busy = false;
            update();
            if (outdated)
                redraw();
        });
    }

    ~Window() override
    {
        drawing.waitForFinished();
    }

    QFutureWatcher<Frame> drawing;
    Frame frame;

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        if (frame.error)
            painter.drawText(rect(), Qt::AlignCenter, QString("CUDA failed: ") + frame.error);
        else
            painter.drawImage(rect(), frame.image);
    }

    void resizeEvent(QResizeEvent *) override
    {
        view.width = width();
        view.height = height();
        redraw();
    }

    void mousePressEvent(QMouseEvent *event) override
    {
        const QPoint offset = event->pos() - rect().center();
        view.x += offset.x() * view.step;
        view.y += offset.y() * view.step;
        view.step *= event->button() == Qt::LeftButton ? 0.5 : 2;
        redraw();
    }

private:
    // Draws one frame at a time. Changes during a frame set outdated, and cause one more redraw.
    void redraw()
    {
        outdated = busy;
        if (!busy)
            drawing.setFuture(QtConcurrent::run(drawFrame, view));
        busy = true;
    }

    View view = {-0.6, 0, 0.004, 0, 0};
    bool busy = false, outdated = false;
};

int main(int argc, char **argv)
{
    QApplication application(argc, argv);
    Window window;
    const QString file = QApplication::arguments().value(1);
    if (!file.isEmpty()) {
        QObject::connect(&window.drawing, &QFutureWatcher<Frame>::finished, [&] {
            const bool saved = !window.frame.error && window.grab().save(file);
            if (window.frame.error)
                std::fprintf(stderr, "CUDA failed: %s\n", window.frame.error);
            else if (!saved)
                std::fprintf(stderr, "Cannot save %s\n", qPrintable(file));
            QApplication::exit(saved ? 0 : 1);
        });
    }
    window.show();
    return QApplication::exec();
}
