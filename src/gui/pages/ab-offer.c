#include "gui/pages/ab-offer.h"

#include "gui/widgets.h"
#include "history/record.h"

struct _ClgAbOffer {
    GtkBox parent;
    GtkLabel *ab_text;
    GtkComboBoxText *ab_partner;
    ClgDevice *device;
    GPtrArray *partners;
};

G_DEFINE_FINAL_TYPE(ClgAbOffer, clg_ab_offer, GTK_TYPE_BOX)

static char *name_driver(const ClgDevice *device)
{
    g_autofree char *name = g_strconcat(clg_platform_get_name(device->platform), " ",
                                        clg_device_get_driver_version(device), NULL);
    return clg_text_for_display(name, 48);
}

static void find_partners(ClgAbOffer *self, const ClgSelection *selection)
{
    g_autoptr(GPtrArray) devices = clg_selection_list_devices(selection);

    g_ptr_array_set_size(self->partners, 0);
    for (guint i = 0; i < devices->len && self->partners->len == 0; i++) {
        self->device = devices->pdata[i];
        g_ptr_array_extend_and_steal(self->partners,
                                     clg_ab_find_partners(selection->machine->inventory, self->device));
    }
}

void clg_ab_offer_update(ClgAbOffer *self, const ClgSelection *selection)
{
    find_partners(self, selection);
    gtk_widget_set_visible(GTK_WIDGET(self), self->partners->len > 0);
    if (self->partners->len == 0)
        return;

    gtk_combo_box_text_remove_all(self->ab_partner);
    for (guint i = 0; i < self->partners->len; i++) {
        g_autofree char *name = name_driver(self->partners->pdata[i]);
        gtk_combo_box_text_append_text(self->ab_partner, name);
    }
    gtk_combo_box_set_active(GTK_COMBO_BOX(self->ab_partner), 0);

    g_autofree char *own = name_driver(self->device);
    g_autofree char *text =
        g_strdup_printf(_("More than one driver serves this device. Run the ticked tests on %s and on "
                          "another in alternating rounds, to see which is faster."),
                        own);
    clg_label_show_text(self->ab_text, text);
}

GPtrArray *clg_ab_offer_list_pair(ClgAbOffer *self)
{
    GPtrArray *pair = g_ptr_array_new();

    g_ptr_array_add(pair, self->device);
    g_ptr_array_add(pair, self->partners->pdata[gtk_combo_box_get_active(GTK_COMBO_BOX(self->ab_partner))]);
    return pair;
}

static void on_accept(ClgAbOffer *self)
{
    g_signal_emit_by_name(self, "accepted");
}

static void clg_ab_offer_finalize(GObject *object)
{
    g_ptr_array_unref(CLG_AB_OFFER(object)->partners);
    G_OBJECT_CLASS(clg_ab_offer_parent_class)->finalize(object);
}

static void clg_ab_offer_class_init(ClgAbOfferClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_ab_offer_finalize;
    g_signal_new("accepted", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/ab-offer.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgAbOffer, ab_text);
    gtk_widget_class_bind_template_child(widget_class, ClgAbOffer, ab_partner);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
}

static void clg_ab_offer_init(ClgAbOffer *self)
{
    self->partners = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
