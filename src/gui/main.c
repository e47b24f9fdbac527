#include "gui/application.h"
#include "model/base.h"

int main(int argc, char **argv)
{
    clg_init();
    g_set_application_name("clgauge");
    g_autoptr(ClgApplication) application = clg_application_new();
    return clg_application_run(application, argc, argv);
}
